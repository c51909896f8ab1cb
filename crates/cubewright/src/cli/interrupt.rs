//! Ctrl-C, SIGTERM and a hang-up: the job is asked to stop, and then saves and says what it has.
//!
//! The program is not ended by force while it works, however slowly a busy machine lets it. That
//! would lose what it has found since its last checkpoint.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use cubewright_control::StopSwitch;

use super::{Status, output, process, progress};

const TICK: Duration = Duration::from_millis(100);
/// The one wait that a job cannot leave is for a reader that takes no output. It gets this long.
const READER_PATIENCE: Duration = Duration::from_millis(700);
/// Or this long, if a checkpoint can only be saved once the solutions behind it are delivered.
const READER_PATIENCE_WITH_CHECKPOINT: Duration = Duration::from_secs(60);

static HAS_CHECKPOINT: AtomicBool = AtomicBool::new(false);

/// The switch that the signals throw. The first call installs their handler.
pub fn switch() -> StopSwitch {
    static SWITCH: LazyLock<StopSwitch> = LazyLock::new(install_handler);
    SWITCH.clone()
}

pub fn protect_checkpoint() {
    HAS_CHECKPOINT.store(true, Ordering::Relaxed);
}

fn install_handler() -> StopSwitch {
    let switch = StopSwitch::new();
    let thrown = switch.clone();
    let is_under_nohup = process::ignores_hang_up();
    // Without a handler the signals still end the program, only abruptly.
    let _ = ctrlc::set_handler(move || {
        thrown.stop();
        exit_once_output_is_stuck();
    });
    if is_under_nohup {
        process::ignore_hang_up();
    }
    switch
}

fn exit_once_output_is_stuck() -> ! {
    let patience = if HAS_CHECKPOINT.load(Ordering::Relaxed) {
        READER_PATIENCE_WITH_CHECKPOINT
    } else {
        READER_PATIENCE
    };
    let mut stuck_for = Duration::ZERO;
    let mut last_write = None;
    while stuck_for < patience {
        std::thread::sleep(TICK);
        let write = output::write_under_way();
        stuck_for = if write.is_some() && write == last_write {
            stuck_for + TICK
        } else {
            Duration::ZERO
        };
        last_write = write;
    }
    progress::clear();
    std::process::exit(Status::Interrupted as i32);
}
