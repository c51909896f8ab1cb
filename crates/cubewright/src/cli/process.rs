//! How the program behaves towards the system.

/// The most threads that fit under a limit on address space, as `ulimit -v` and batch systems set.
///
/// glibc reserves 64 MB for each thread that allocates, so on many cores the threads alone would use
/// the limit up. They get a quarter of it.
#[cfg(unix)]
#[allow(unsafe_code)]
pub fn affordable_threads() -> usize {
    const RESERVED_PER_THREAD: libc::rlim_t = 64 << 20;
    let mut limit = libc::rlimit {
        rlim_cur: libc::RLIM_INFINITY,
        rlim_max: libc::RLIM_INFINITY,
    };
    // SAFETY: the call only writes to `limit`, and leaves it infinite if it fails.
    unsafe { libc::getrlimit(libc::RLIMIT_AS, &raw mut limit) };
    usize::try_from(limit.rlim_cur / 4 / RESERVED_PER_THREAD)
        .unwrap_or(usize::MAX)
        .max(1)
}

#[cfg(not(unix))]
pub fn affordable_threads() -> usize {
    usize::MAX
}

/// Gives this thread, and all that it starts from now on, the lowest priority.
#[cfg(unix)]
#[allow(unsafe_code)]
pub fn lower_priority() -> std::io::Result<()> {
    const NICEST: libc::c_int = 19;
    #[cfg(target_os = "linux")]
    // SAFETY: all zeros is a valid `sched_param`, and the call only reads it. If the call fails,
    // the nice value does nearly as well.
    unsafe {
        libc::sched_setscheduler(0, libc::SCHED_IDLE, &std::mem::zeroed());
    }
    // SAFETY: the call takes only numbers.
    match unsafe { libc::setpriority(libc::PRIO_PROCESS, 0, NICEST) } {
        0 => Ok(()),
        _ => Err(std::io::Error::last_os_error()),
    }
}

/// Gives this process the lowest priority.
#[cfg(windows)]
#[allow(unsafe_code)]
pub fn lower_priority() -> std::io::Result<()> {
    use windows_sys::Win32::System::Threading::{
        GetCurrentProcess, IDLE_PRIORITY_CLASS, SetPriorityClass,
    };

    // SAFETY: the handle of the current process is always valid, and need not be closed.
    match unsafe { SetPriorityClass(GetCurrentProcess(), IDLE_PRIORITY_CLASS) } {
        0 => Err(std::io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// Runs `work` on a stack as deep as the main thread's on Linux and macOS. Windows gives that one 1 MB.
pub fn with_usual_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    const USUAL_STACK_BYTES: usize = 8 << 20;
    if cfg!(not(windows)) {
        return work();
    }
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(USUAL_STACK_BYTES);
        thread
            .spawn_scoped(scope, work)
            .expect("a new process can start a thread")
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// Makes a limit on the size of files an error like a full disk. By default it kills the program.
#[allow(unsafe_code)]
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    // SAFETY: ignoring a signal installs no handler, so no code runs at an unexpected time.
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
}

/// Whether the program was started with hang-ups ignored, as `nohup` does.
#[cfg(unix)]
#[allow(unsafe_code)]
pub fn ignores_hang_up() -> bool {
    // SAFETY: all zeros is a valid `sigaction`. With no new action, the call only writes the old one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &raw mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
pub fn ignores_hang_up() -> bool {
    false
}

#[allow(unsafe_code)]
pub fn ignore_hang_up() {
    #[cfg(unix)]
    // SAFETY: ignoring a signal installs no handler, so no code runs at an unexpected time.
    unsafe {
        libc::signal(libc::SIGHUP, libc::SIG_IGN);
    }
}
