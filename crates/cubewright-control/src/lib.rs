//! What every long search in Cubewright takes from its caller: threads, a clock, limits, a way to
//! be stopped and somewhere to report progress.
//!
//! ```
//! use cubewright_control::{Control, StopSwitch, Stopped};
//! use std::time::Duration;
//!
//! let switch = StopSwitch::new();
//! let control = Control::new()
//!     .with_threads(2)
//!     .with_time_limit(Duration::from_secs(30))
//!     .with_stop_switch(switch.clone());
//! assert_eq!(control.check(), Ok(()));
//!
//! switch.stop();
//! assert_eq!(control.check(), Err(Stopped::Interrupted));
//! ```

mod control;
mod ordered;
mod progress;
mod stop;
#[cfg(feature = "system-memory")]
mod system_memory;

pub use control::Control;
pub use progress::Progress;
pub use stop::{StopSwitch, Stopped};
#[cfg(feature = "system-memory")]
pub use system_memory::{SystemMemory, system_memory};
