//! How large a table this machine can hold.

/// Any machine has this much, so the system need not be asked.
const SURELY_THERE_MB: usize = 128;

/// Refuses tables that could never be filled. The system may grant them all the same, and then
/// kill the program hours later.
pub fn within_memory(megabytes: usize) -> Result<usize, String> {
    match (megabytes > SURELY_THERE_MB).then(all_megabytes) {
        Some(all) if all > 0 && megabytes as u64 > all => {
            Err(format!("{megabytes} MB is more than this machine's memory of {all} MB"))
        }
        _ => Ok(megabytes),
    }
}

#[cfg(not(target_family = "wasm"))]
fn all_megabytes() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    let allowed = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
    system.total_memory().min(allowed) >> 20
}

#[cfg(target_family = "wasm")]
fn all_megabytes() -> u64 {
    4096
}

pub(crate) fn hash(text: &str) -> Result<usize, String> {
    within_memory(text.parse().map_err(|_| "expected a whole number of megabytes")?)
}
