// A busy worker hears no message, and sharing memory with it takes headers that not every host can send.
// It can make a synchronous request, though. So each job has a blob's address, which the page revokes to stop it.

export function newRunningUrl(): string {
  return URL.createObjectURL(new Blob());
}

function isReadable(url: string): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** For the worker. A browser that refuses all such requests must not stop every job, so a new address is tried too. */
export function isRevoked(url: string): boolean {
  if (isReadable(url)) return false;
  const fresh = newRunningUrl();
  const canTell = isReadable(fresh);
  URL.revokeObjectURL(fresh);
  return canTell;
}
