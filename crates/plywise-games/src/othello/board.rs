//! The discs, the moves and the flips. Bit 0 is a1, bit 1 is b1, and bit 63 is h8.
#![allow(unsafe_code)]

use plywise::cpu::Cpu;

pub(super) const CORNERS: u64 = 0x8100_0000_0000_0081;
/// All but the a and h files: a run of flips along a row or diagonal never touches those.
pub(super) const INNER_FILES: u64 = 0x7E7E_7E7E_7E7E_7E7E;
/// The steps east, south, south-east and south-west, in bits.
pub(super) const STEPS: [u32; 4] = [1, 8, 9, 7];

/// The squares seen from one square, along each of `STEPS` and against it.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Rays {
    pub(super) up: [u64; 4],
    pub(super) down: [u64; 4],
}

pub(super) static RAYS: [Rays; 64] = {
    const fn ray(square: usize, (right, down): (i32, i32), sign: i32) -> u64 {
        let (mut file, mut rank, mut ray) = (square as i32 % 8, square as i32 / 8, 0);
        loop {
            (file, rank) = (file + sign * right, rank + sign * down);
            if file < 0 || file > 7 || rank < 0 || rank > 7 {
                return ray;
            }
            ray |= 1 << (8 * rank + file);
        }
    }
    let mut rays = [Rays { up: [0; 4], down: [0; 4] }; 64];
    let mut index = 0;
    while index < 64 * 4 {
        let (square, direction) = (index / 4, index % 4);
        let step = [(1, 0), (0, 1), (1, 1), (-1, 1)][direction];
        rays[square].up[direction] = ray(square, step, 1);
        rays[square].down[direction] = ray(square, step, -1);
        index += 1;
    }
    rays
};

/// The discs of the player to move and of the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Board {
    pub(super) mover: u64,
    pub(super) opponent: u64,
}

impl Board {
    #[inline(always)]
    pub(super) fn empty(self) -> u64 {
        !(self.mover | self.opponent)
    }

    #[inline(always)]
    pub(super) fn passed(self) -> Self {
        Self { mover: self.opponent, opponent: self.mover }
    }

    #[inline(always)]
    pub(super) fn after(self, cpu: impl Cpu, square: u8) -> Self {
        self.with_flips(square, self.flips(cpu, square))
    }

    #[inline(always)]
    pub(super) fn with_flips(self, square: u8, flips: u64) -> Self {
        Self { mover: self.opponent ^ flips, opponent: self.mover ^ flips | 1 << (square % 64) }
    }

    #[inline(always)]
    pub(super) fn final_score(self) -> i32 {
        let lead = self.mover.count_ones() as i32 - self.opponent.count_ones() as i32;
        lead + lead.signum() * self.empty().count_ones() as i32
    }

    /// The squares where the mover can play.
    #[inline(always)]
    pub(super) fn moves<C: Cpu>(self, _cpu: C) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if C::AVX2 {
            // SAFETY: the token proves that the processor has AVX2.
            return unsafe { super::avx::moves(self) };
        }
        #[cfg(target_arch = "aarch64")]
        if C::NEON {
            // SAFETY: the token proves that the processor has NEON.
            return unsafe { super::neon::moves(self) };
        }
        let mut moves = 0;
        for step in STEPS {
            let flippable = if step == 8 { self.opponent } else { self.opponent & INNER_FILES };
            let pairs = flippable & flippable << step;
            let mut up = flippable & self.mover << step;
            let mut down = flippable & self.mover >> step;
            up |= flippable & up << step;
            down |= flippable & down >> step;
            for _ in 0..2 {
                up |= pairs & up << (2 * step);
                down |= pairs >> step & down >> (2 * step);
            }
            moves |= up << step | down >> step;
        }
        moves & self.empty()
    }

    /// The discs that a move on `square` turns over, and the squares where it can be answered.
    #[inline(always)]
    pub(super) fn flips_and_replies<C: Cpu>(self, cpu: C, square: u8) -> (u64, u64) {
        #[cfg(target_arch = "x86_64")]
        if C::AVX2 {
            // SAFETY: the token proves that the processor has the instructions of `C`.
            return unsafe { super::avx::flips_and_replies::<C>(self, square) };
        }
        #[cfg(target_arch = "aarch64")]
        if C::NEON {
            // SAFETY: the token proves that the processor has NEON.
            return unsafe { super::neon::flips_and_replies(self, square) };
        }
        let flips = self.flips(cpu, square);
        (flips, self.with_flips(square, flips).moves(cpu))
    }

    /// The discs that a move on the empty `square` turns over.
    #[inline(always)]
    pub(super) fn flips<C: Cpu>(self, _cpu: C, square: u8) -> u64 {
        let rays = &RAYS[usize::from(square % 64)];
        #[cfg(target_arch = "x86_64")]
        if C::AVX2 {
            // SAFETY: the token proves that the processor has the instructions of `C`.
            return unsafe { super::avx::flips::<C>(self, rays) };
        }
        #[cfg(target_arch = "aarch64")]
        if C::NEON {
            // SAFETY: the token proves that the processor has NEON.
            return unsafe { super::neon::flips(self, square) };
        }
        let mut flips = 0;
        for (up, down) in rays.up.into_iter().zip(rays.down) {
            // The nearest square that is not the opponent's ends the run, and must be the mover's.
            let stops = up & !self.opponent;
            let end = stops & stops.wrapping_neg() & self.mover;
            flips |= up & end.saturating_sub(1);
            let end = 1 << (down & !self.opponent | 1).ilog2() & down & self.mover;
            flips |= down & end.wrapping_neg() << 1;
        }
        flips
    }
}

/// The last move in a region is worth having, so regions with an odd number of squares matter.
#[inline(always)]
pub(super) fn odd_quadrants(empty: u64) -> u64 {
    let odd = |corner| quadrant(corner) * u64::from((empty & quadrant(corner)).count_ones() % 2);
    odd(0) | odd(7) | odd(56) | odd(63)
}

/// The quarter of the board that holds `square`.
#[inline(always)]
pub(super) fn quadrant(square: u8) -> u64 {
    0x0F0F_0F0F << (square & 0b100_100)
}
