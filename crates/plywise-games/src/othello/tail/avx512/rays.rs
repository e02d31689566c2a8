//! Flips for eight squares in one vector, by the bit matrices of GFNI.
//!
//! A lane holds one square's view of a board: a byte for each of its eight rays, in which the bits
//! rise with the distance. So one byte-wise subtraction follows 64 rays to their ends.
//!
//! | Bytes | Rays | Bit 0 is |
//! |---|---|---|
//! | 0, 1, 2 | north-west, north, north-east | rank 8 |
//! | 3, 4, 5 | south-west, south, south-east | rank 1 |
//! | 6 | east | file a |
//! | 7 | west | file h |

use std::arch::x86_64::*;

use super::{A, B, C, Vector, lanes, logic, splat};
use crate::othello::board::RAYS;

/// As a matrix, this reverses each byte. With its bytes swapped, as data, it transposes a matrix.
const MIRROR: u64 = 0x8040_2010_0804_0201;
const REVERSED_BYTES: u64 = 0xB8B8_B8B8_B8B8_B8B8;

/// What it takes to see a board from the square in each lane.
pub(super) struct Squares {
    pub(super) bit: Vector,
    /// The file and the diagonals.
    star: Vector,
    /// The bits of a view that are on the board.
    rays: Vector,
    /// For each ray, the files that it may cross. Of `star`, they leave one square in a rank.
    files: Vector,
    /// For each file, the rays that may cross it.
    crossings: Vector,
    /// In each byte, the first bit of the square's rank.
    rank: Vector,
    /// The bytes of a view that go by rank. As a constant it would cost an instruction more.
    by_rank: __mmask64,
}

/// One square's fields of [`Squares`], in their order.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Fields([u64; 8]);

const fn fields(square: usize) -> Fields {
    let (file, rank) = (square % 8, square / 8);
    let (left, own, right) = ((1 << file) - 1, 1 << file, 0xFE << file);
    let (up, down) = (RAYS[square].up, RAYS[square].down);
    let paths = [down[2], down[1], down[3], up[3], up[1], up[2], up[0], down[0]];
    let starts = [8 - rank, 8 - rank, 8 - rank, rank + 1, rank + 1, rank + 1, file + 1, 8 - file];
    let (mut star, mut rays, mut crossings, mut at) = (0, [0; 8], [0; 8], 0);
    while at < 8 {
        star |= if at < 6 { paths[at] } else { 0 };
        rays[at] = (((1_u32 << paths[at].count_ones()) - 1) << starts[at]) as u8;
        crossings[at] = 0b1001_0000 >> ((at >= file) as u32 + (at > file) as u32);
        at += 1;
    }
    let (rays, crossings) = (u64::from_le_bytes(rays), u64::from_be_bytes(crossings));
    let files = u64::from_le_bytes([left, own, right, left, own, right, 0, 0]);
    Fields([
        1 << square,
        star,
        rays,
        files,
        crossings,
        u64::from_le_bytes([8 * rank as u8; 8]),
        0,
        0,
    ])
}

static FIELDS: [Fields; 64] = {
    let (mut all, mut square) = ([fields(0); 64], 0);
    while square < 64 {
        all[square] = fields(square);
        square += 1;
    }
    all
};

#[inline(always)]
unsafe fn mirrored(view: Vector) -> Vector {
    _mm512_mask_gf2p8affine_epi64_epi8::<0>(view, REVERSED_BYTES, view, splat(MIRROR))
}

/// A view of what a move on each lane's square would flip.
#[derive(Clone, Copy)]
pub(super) struct Flips {
    /// If the mover plays.
    pub(super) own: Vector,
    /// If the other player does.
    pub(super) theirs: Vector,
}

impl Squares {
    /// The lowest four of `squares`, in each half of the vector.
    #[inline(always)]
    pub(super) unsafe fn four(mut squares: u64) -> Self {
        let mut next = || {
            let square = squares.trailing_zeros() as usize % 64;
            squares &= squares.wrapping_sub(1);
            lanes(FIELDS[square].0)
        };
        let (a, b, c, d) = (next(), next(), next(), next());
        let even = (_mm512_unpacklo_epi64(a, b), _mm512_unpacklo_epi64(c, d));
        let odd = (_mm512_unpackhi_epi64(a, b), _mm512_unpackhi_epi64(c, d));
        let field = |(low, high), at: u64| {
            let places = [at, at + 1, at + 8, at + 9, at, at + 1, at + 8, at + 9];
            _mm512_permutex2var_epi64(low, lanes(places), high)
        };
        Self {
            bit: field(even, 0),
            star: field(odd, 0),
            rays: field(even, 2),
            files: field(odd, 2),
            crossings: field(even, 4),
            rank: field(odd, 4),
            by_rank: std::hint::black_box(0x3F3F_3F3F_3F3F_3F3F),
        }
    }

    /// The view of each lane's `discs`. Bits beyond the rays are arbitrary.
    #[inline(always)]
    pub(super) unsafe fn view(&self, discs: Vector) -> Vector {
        let (row, star) =
            (_mm512_multishift_epi64_epi8(self.rank, discs), _mm512_and_si512(discs, self.star));
        mirrored(_mm512_mask_gf2p8affine_epi64_epi8::<0>(row, self.by_rank, self.files, star))
    }

    /// The inverse of a view.
    #[inline(always)]
    pub(super) unsafe fn board(&self, view: Vector) -> Vector {
        let view = mirrored(view);
        let by_rank = _mm512_gf2p8affine_epi64_epi8::<0>(splat(MIRROR.swap_bytes()), view);
        let cones = _mm512_gf2p8affine_epi64_epi8::<0>(by_rank, self.crossings);
        let row = _mm512_maddubs_epi16(view, splat(0x0101 << 48));
        let row = _mm512_rolv_epi64(row, _mm512_add_epi64(self.rank, splat(16)));
        logic::<{ A & B | C }>(cones, self.star, row)
    }

    #[inline(always)]
    pub(super) unsafe fn on_rays(&self, view: Vector) -> Vector {
        _mm512_and_si512(view, self.rays)
    }

    /// From a view of the `mover`, and one of the `empty` squares that is on the rays.
    #[inline(always)]
    pub(super) unsafe fn flips(&self, mover: Vector, empty: Vector) -> Flips {
        let own = run(logic::<{ A & B | C }>(mover, self.rays, empty), empty);
        let theirs = run(logic::<{ !A & B | C }>(mover, self.rays, empty), empty);
        Flips { own: self.on_rays(own), theirs: self.on_rays(theirs) }
    }
}

/// The bits below the nearest of the `stops`, unless that is `empty`.
#[inline(always)]
unsafe fn run(stops: Vector, empty: Vector) -> Vector {
    let one = _mm512_set1_epi8(1);
    _mm512_subs_epu8(logic::<{ A & !B & !C }>(stops, _mm512_sub_epi8(stops, one), empty), one)
}
