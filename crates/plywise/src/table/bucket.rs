//! Four entries side by side in memory, and the lock that guards them.
#![allow(unsafe_code)]

use std::cell::UnsafeCell;
use std::mem::MaybeUninit;

use super::entry::{Entry, Grade, MoveTag};
use super::sync::SpinLock;
use crate::{Bounds, Score};

pub(super) const WAYS: usize = 4;
const GRADE_BITS: u32 = 3;

/// One cache line for an 8-byte key and a 16-bit score. All zeros is an empty, unlocked bucket.
#[repr(C, align(32))]
pub(super) struct Bucket<K, S> {
    pub(super) lock: SpinLock,
    // The small fields are in cells of their own so that they fill the lock's padding.
    state: UnsafeCell<State>,
    slots: UnsafeCell<Slots<S>>,
    keys: UnsafeCell<[MaybeUninit<K>; WAYS]>,
}

#[repr(C, packed)]
struct State {
    /// The low four bits count the slots in use, which come first.
    /// The high four mark the slots that were written in the search `epoch`.
    usage: u8,
    epoch: u16,
}

#[repr(C)]
struct Slots<S> {
    drafts: [u8; WAYS],
    moves_and_grades: [u16; WAYS],
    bounds: [Bounds<S>; WAYS],
}

// SAFETY: through a shared reference the cells are reached only by `locked`, one thread at a
// time, as with a `Mutex`.
unsafe impl<K: Send, S: Send> Sync for Bucket<K, S> {}

impl<K, S> Bucket<K, S> {
    #[inline(always)]
    pub(super) fn unlocked(&mut self) -> Contents<'_, K, S> {
        Contents {
            state: self.state.get_mut(),
            slots: self.slots.get_mut(),
            keys: self.keys.get_mut(),
        }
    }

    #[inline(always)]
    pub(super) fn locked<R>(&self, work: impl FnOnce(Contents<'_, K, S>) -> R) -> R {
        let _held = self.lock.hold();
        // SAFETY: the lock is held until `work` returns, and the references cannot outlive it.
        work(unsafe {
            Contents {
                state: &mut *self.state.get(),
                slots: &mut *self.slots.get(),
                keys: &mut *self.keys.get(),
            }
        })
    }
}

/// Sole access to a bucket.
pub(super) struct Contents<'a, K, S> {
    state: &'a mut State,
    slots: &'a mut Slots<S>,
    keys: &'a mut [MaybeUninit<K>; WAYS],
}

/// An entry's place in time.
#[derive(Clone, Copy)]
pub(crate) struct Epoch {
    /// Counts the searches that have used the table.
    pub(super) number: u16,
    pub(super) trust: Trust,
}

impl Epoch {
    pub(crate) const FIRST: Self = Self { number: 0, trust: Trust::Proofs };
}

/// What bounds from earlier searches are still good for. If positions can repeat they prove
/// nothing, because the history of the game has changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trust {
    Proofs,
    Guesses,
    Nothing,
}

impl<K, S> Contents<'_, K, S> {
    #[inline(always)]
    fn len(&self) -> usize {
        usize::from(self.state.usage % 16).min(WAYS)
    }

    #[inline(always)]
    fn is_stale(&self, slot: usize, epoch: Epoch) -> bool {
        (self.state.epoch != epoch.number) | (self.state.usage & (16 << slot) == 0)
    }

    /// Removes the last key. Its entry stays readable at index `len`.
    fn pop_key(&mut self) -> Option<K> {
        let last = self.len().checked_sub(1)?;
        self.state.usage -= 1;
        // SAFETY: the slot was in use, and is no longer counted, so the key is read once.
        Some(unsafe { self.keys[last].assume_init_read() })
    }

    pub(super) fn clear(&mut self) {
        while std::mem::needs_drop::<K>() && self.pop_key().is_some() {}
        *self.state = State { usage: 0, epoch: 0 };
    }
}

impl<K: Eq, S: Score> Contents<'_, K, S> {
    #[inline(always)]
    fn slot_of(&self, key: &K) -> Option<usize> {
        for (slot, stored) in self.keys[..self.len()].iter().enumerate() {
            // SAFETY: the first `len` keys are initialised.
            if unsafe { stored.assume_init_ref() } == key {
                return Some(slot);
            }
        }
        None
    }

    #[inline(always)]
    fn read(&self, slot: usize, epoch: Epoch) -> Entry<S> {
        let packed = self.slots.moves_and_grades[slot];
        let entry = Entry {
            bounds: self.slots.bounds[slot],
            best: MoveTag(packed >> GRADE_BITS),
            grade: Grade(packed as u8 % (1 << GRADE_BITS)),
            draft: self.slots.drafts[slot],
        };
        if epoch.trust == Trust::Proofs || !self.is_stale(slot, epoch) {
            return entry;
        }
        let is_decided = entry.bounds.lower.is_win() || entry.bounds.upper.is_loss();
        if epoch.trust == Trust::Guesses && !is_decided {
            Entry { grade: entry.grade.max(Grade::GUESS), ..entry }
        } else {
            Entry { bounds: Bounds::unknown(), draft: 0, ..entry }
        }
    }

    #[inline(always)]
    fn write(&mut self, slot: usize, entry: Entry<S>, epoch: Epoch) {
        self.slots.bounds[slot] = entry.bounds;
        self.slots.moves_and_grades[slot] = entry.best.0 << GRADE_BITS | u16::from(entry.grade.0);
        self.slots.drafts[slot] = entry.draft;
        let kept = if self.state.epoch == epoch.number { u8::MAX } else { 15 };
        *self.state = State { usage: self.state.usage & kept | 16 << slot, epoch: epoch.number };
    }

    #[inline(always)]
    pub(super) fn get(&self, key: &K, epoch: Epoch) -> Option<Entry<S>> {
        let slot = self.slot_of(key)?;
        Some(self.read(slot, epoch))
    }

    /// Stores the entry, and says whether its key is new here.
    #[inline(always)]
    pub(super) fn put(&mut self, key: K, entry: Entry<S>, epoch: Epoch) -> bool {
        if let Some(slot) = self.slot_of(&key) {
            let merged = self.read(slot, epoch).merged(entry);
            self.write(slot, merged, epoch);
            return false;
        }
        let len = self.len();
        if len < WAYS {
            self.keys[len].write(key);
            self.state.usage += 1;
            self.write(len, entry, epoch);
        } else {
            let slot = self.least_valuable(epoch);
            self.write(slot, entry, epoch);
            // SAFETY: the bucket is full, so every key is initialised.
            *unsafe { self.keys[slot].assume_init_mut() } = key;
        }
        true
    }

    #[inline(always)]
    fn least_valuable(&self, epoch: Epoch) -> usize {
        let mut least = usize::MAX;
        for slot in 0..WAYS {
            let is_current = usize::from(!self.is_stale(slot, epoch));
            let worth = is_current << 8 | usize::from(self.slots.drafts[slot]);
            least = least.min(worth * WAYS + slot);
        }
        least % WAYS
    }

    /// Empties the bucket, and gives what it held.
    #[inline(always)]
    pub(super) fn take_all(&mut self, epoch: Epoch) -> [Option<(K, Entry<S>)>; WAYS] {
        let mut all = [const { None }; WAYS];
        for place in &mut all {
            *place = self.pop_key().map(|key| (key, self.read(self.len(), epoch)));
        }
        all
    }
}
