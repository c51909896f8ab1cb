//! Reads a pipe or a terminal on a thread of its own, so that waiting for it can be interrupted.

use std::io::{self, BufRead, Cursor, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::Duration;

use cubewright_control::Stopped;

use super::{clock, interrupt};

const CHUNK_BYTES: usize = 64 << 10;
const TICK: Duration = Duration::from_millis(100);

pub struct Pipe {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
    on_silence: Box<dyn FnMut() -> io::Result<()> + Send>,
}

impl Pipe {
    /// Even `open` runs on the other thread, since a named pipe blocks until it has a writer.
    /// `on_silence` is called ten times a second while nothing comes, and may end the wait.
    pub fn new<R: Read>(
        open: impl FnOnce() -> io::Result<R> + Send + 'static,
        on_silence: impl FnMut() -> io::Result<()> + Send + 'static,
    ) -> io::Result<Self> {
        let (sender, chunks) = sync_channel(1);
        std::thread::Builder::new().spawn(move || {
            if let Err(error) = open().and_then(|source| forward(source, &sender)) {
                let _ = sender.send(Err(error));
            }
        })?;
        Ok(Self {
            chunks,
            chunk: Cursor::default(),
            on_silence: Box::new(on_silence),
        })
    }

    /// The next bytes, or none at the end.
    fn receive(&mut self) -> io::Result<Vec<u8>> {
        loop {
            match self.chunks.recv_timeout(TICK) {
                Ok(chunk) => return chunk,
                Err(RecvTimeoutError::Disconnected) => return Ok(Vec::new()),
                Err(RecvTimeoutError::Timeout) if interrupt::switch().is_stopped() => {
                    return Err(io::Error::other(Stopped::Interrupted));
                }
                Err(RecvTimeoutError::Timeout) => (self.on_silence)()?,
            }
        }
    }
}

fn forward(mut source: impl Read, sender: &SyncSender<io::Result<Vec<u8>>>) -> io::Result<()> {
    let mut buffer = vec![0; CHUNK_BYTES];
    loop {
        let length = match source.read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            read => read?,
        };
        if length == 0 || sender.send(Ok(buffer[..length].to_vec())).is_err() {
            return Ok(());
        }
    }
}

impl BufRead for Pipe {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.chunk.fill_buf()?.is_empty() {
            self.chunk = Cursor::new(clock::while_waiting_for_input(|| self.receive())?);
        }
        self.chunk.fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        self.chunk.consume(amount);
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?;
        self.chunk.read(buffer)
    }
}
