//! A fast hash that is the same in every run, so that node counts repeat.

use std::hash::{Hash, Hasher};

const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

/// Spreads even a weak key over the high bits, which choose its place in the table.
#[inline(always)]
pub(crate) fn spread(key: &impl Hash) -> u64 {
    let mut mixer = Mixer::<true>(0);
    key.hash(&mut mixer);
    mixer.0.wrapping_mul(GOLDEN_RATIO)
}

/// A number of `BITS` bits for a move. Moves that are small integers never share one, and those
/// that differ only in their last field get numbers near each other, which is kind to the cache.
#[inline(always)]
pub(crate) fn fingerprint<const BITS: u32>(mv: &impl Hash) -> u16 {
    let mut mixer = Mixer::<false>(0);
    mv.hash(&mut mixer);
    let rest = (mixer.0 >> BITS).wrapping_mul(GOLDEN_RATIO) >> (64 - BITS);
    (mixer.0 ^ rest) as u16 % (1 << BITS)
}

struct Mixer<const FOLD: bool>(u64);

macro_rules! write_as_u64 {
    ($($method:ident: $type:ty),+) => {
        $(#[inline(always)]
        fn $method(&mut self, word: $type) {
            self.write_u64(word as u64);
        })+
    };
}

impl<const FOLD: bool> Hasher for Mixer<FOLD> {
    #[inline(always)]
    fn write_u64(&mut self, word: u64) {
        self.0 = if FOLD {
            let product = u128::from(self.0 ^ word) * u128::from(GOLDEN_RATIO);
            product as u64 ^ (product >> 64) as u64
        } else {
            self.0.wrapping_mul(GOLDEN_RATIO) ^ word
        };
    }

    write_as_u64!(write_u8: u8, write_u16: u16, write_u32: u32, write_usize: usize);

    #[inline(always)]
    fn write_u128(&mut self, word: u128) {
        self.write_u64(word as u64);
        self.write_u64((word >> 64) as u64);
    }

    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks::<8>();
        for word in words {
            self.write_u64(u64::from_le_bytes(*word));
        }
        if !rest.is_empty() {
            self.write_u64(rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0
    }
}

/// Seeded random numbers.
pub(crate) struct Dice(pub(crate) u64);

impl Dice {
    /// A number below `sides`.
    pub(crate) fn roll(&mut self, sides: usize) -> usize {
        self.0 = self.0.wrapping_add(GOLDEN_RATIO);
        ((u128::from(spread(&(self.0, self.0 >> 29))) * sides as u128) >> 64) as usize
    }
}
