//! One thread's recent evaluations. Hashes can collide, so only a selective search uses them.

/// Few enough to share a core's own cache with a network.
const SLOTS: usize = 1 << 13;

/// Empty until it is first used.
#[derive(Default)]
pub(super) struct Evaluations(Vec<(u32, f32)>);

impl Evaluations {
    #[inline(always)]
    pub(super) fn get(&self, hash: u64) -> Option<f32> {
        let (slot, check) = split(hash);
        self.0.get(slot).filter(|stored| stored.0 == check).map(|stored| stored.1)
    }

    #[inline(always)]
    pub(super) fn put(&mut self, hash: u64, value: f32) {
        let (slot, check) = split(hash);
        if self.0.is_empty() {
            self.0 = vec![(0, 0.0); SLOTS];
        }
        self.0[slot] = (check, value);
    }
}

/// The check is never zero, as that of an empty slot is.
#[inline(always)]
fn split(hash: u64) -> (usize, u32) {
    ((hash >> 49) as usize % SLOTS, (hash >> 17) as u32 | 1)
}
