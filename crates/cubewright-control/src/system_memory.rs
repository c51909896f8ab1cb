//! How much memory this process may use: the least that the machine and its control groups allow.

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

/// The memory of the machine, or of the container, Slurm job or systemd unit that the process is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SystemMemory {
    /// The bytes that the process may use in all.
    pub total: u64,
    /// The bytes that it could still take without swapping.
    pub available: u64,
}

impl SystemMemory {
    /// A group's own figure for free memory counts cached files as used, though they give way at
    /// once. So only what it holds `resident` is taken off its `limit`.
    fn within_group(self, limit: u64, resident: u64) -> Self {
        Self {
            total: self.total.min(limit),
            available: self.available.min(limit.saturating_sub(resident)),
        }
    }
}

/// The memory that this process may use and has free, if the system tells.
pub fn system_memory() -> Option<SystemMemory> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let mut memory = SystemMemory {
        total: system.total_memory(),
        available: system.available_memory(),
    };
    if memory.total == 0 {
        return None;
    }
    if memory.available == 0 {
        // Some systems give no figure for it.
        memory.available = memory.total;
    }
    for group in [system.cgroup_limits(), own_group(&mut system)]
        .into_iter()
        .flatten()
    {
        memory = memory.within_group(group.total_memory, group.rss);
    }
    Some(memory)
}

/// The least limit on the way from the process's own control group up to the root.
fn own_group(system: &mut System) -> Option<sysinfo::CGroupLimits> {
    if !cfg!(target_os = "linux") {
        return None;
    }
    let pid = sysinfo::get_current_pid().ok()?;
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, nothing);
    system.process(pid)?.cgroup_limits()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tighter_of_machine_and_group_holds() {
        let memory = |total, available| SystemMemory { total, available };
        assert_eq!(memory(64, 40).within_group(8, 3), memory(8, 5));
        assert_eq!(memory(64, 2).within_group(8, 3), memory(8, 2));
        assert_eq!(memory(64, 40).within_group(8, 9), memory(8, 0));
    }

    #[test]
    fn this_system_tells_its_memory() {
        let memory = system_memory().unwrap();
        assert!(memory.total > 1 << 24 && memory.available <= memory.total);
    }
}
