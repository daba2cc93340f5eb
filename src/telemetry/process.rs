//! The build, and what the process uses.

use super::gathered::Gathered;
use crate::registry::Inventory;

pub fn families(inventory: &Inventory) -> Vec<Gathered> {
    vec![
        Gathered::gauge("cr_state_metrics_build_info", "The version that is running.")
            .with(vec![("version", env!("CARGO_PKG_VERSION").into())], 1.0),
        Gathered::counter(
            "cr_state_metrics_process_cpu_seconds",
            "User and system CPU time.",
        )
        .with_all(cpu_seconds().map(|seconds| (vec![], seconds))),
        Gathered::gauge(
            "cr_state_metrics_process_resident_memory_bytes",
            "Resident memory.",
        )
        .with_all(resident_bytes().map(|bytes| (vec![], bytes as f64))),
        Gathered::gauge(
            "cr_state_metrics_memory_budget_used_ratio",
            "How much of the room that the budget leaves for objects they take.",
        )
        .with_all(
            inventory.budget.map(|(used, room)| (vec![], used as f64 / room as f64)),
        ),
        Gathered::gauge("cr_state_metrics_process_open_fds", "Open files and sockets.")
            .with_all(
                std::fs::read_dir("/proc/self/fd")
                    .map(|fds| (vec![], fds.count() as f64)),
            ),
    ]
}

#[cfg(windows)]
fn cpu_seconds() -> Option<f64> {
    None
}

#[cfg(windows)]
fn resident_bytes() -> Option<usize> {
    None
}

#[cfg(unix)]
fn cpu_seconds() -> Option<f64> {
    let cpu = rustix::time::clock_gettime(rustix::time::ClockId::ProcessCPUTime);
    Some(cpu.tv_sec as f64 + cpu.tv_nsec as f64 / 1e9)
}

#[cfg(unix)]
fn resident_bytes() -> Option<usize> {
    let pages: usize = std::fs::read_to_string("/proc/self/statm")
        .ok()?
        .split(' ')
        .nth(1)?
        .parse()
        .ok()?;
    Some(pages * rustix::param::page_size())
}
