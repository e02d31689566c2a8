//! Eight moves at once: their flips, their replies and their ranks.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{A, B, C, Vector, lanes, logic, splat};
use crate::othello::board::{Board, INNER_FILES, RAYS};
use crate::othello::ordering::{PER_REPLY, WORTH};
use crate::othello::tail::children::{BASE, Children, EVEN, NONE, WIDTH};

const A_FILE: u64 = 0x0101_0101_0101_0101;

#[inline(always)]
pub(in crate::othello) unsafe fn children(
    board: Board,
    moves: u64,
    odd: u64,
    doubled: u64,
) -> Children {
    let every_square: [u8; 64] = std::array::from_fn(|square| square as u8);
    let bytes = _mm512_maskz_compress_epi8(moves, transmute::<[u8; 64], Vector>(every_square));
    let squares = _mm512_cvtepu8_epi64(_mm512_castsi512_si128(bytes));
    let (mover, opponent) = (splat(board.mover), splat(board.opponent));
    let (discs, flips) = (_mm512_sllv_epi64(splat(1), squares), flips(mover, opponent, squares));
    let ends =
        run_ends(_mm512_xor_si512(opponent, flips), logic::<{ A | B | C }>(mover, flips, discs));
    let replies = logic::<{ A & B & !C }>(ends, splat(board.empty()), discs);

    let mut count = _mm512_popcnt_epi64(replies);
    if doubled != 0 {
        count =
            _mm512_add_epi64(count, _mm512_popcnt_epi64(_mm512_and_si512(replies, splat(doubled))));
    }
    let words = |word: u16| _mm_set1_epi16(word as i16);
    let worth = _mm512_permutexvar_epi8(bytes, transmute::<[i8; 64], Vector>(WORTH));
    let cost = _mm_sub_epi16(words(BASE), _mm_cvtepi8_epi16(_mm512_castsi512_si128(worth)));
    let cost =
        _mm_mask_add_epi16(cost, _mm512_testn_epi64_mask(discs, splat(odd)), cost, words(EVEN));
    let ranks = _mm_add_epi16(
        _mm_mullo_epi16(cost, words(WIDTH as u16)),
        _mm_setr_epi16(0, 1, 2, 3, 4, 5, 6, 7),
    );
    let by_replies =
        _mm_mullo_epi16(_mm512_cvtepi64_epi16(count), words(PER_REPLY as u16 * WIDTH as u16));
    let are_moves = _bzhi_u32(!0, moves.count_ones()) as u8;
    Children {
        flips: transmute::<Vector, [u64; WIDTH]>(flips),
        replies: transmute::<Vector, [u64; WIDTH]>(replies),
        ranks: transmute::<__m128i, [u16; WIDTH]>(_mm_mask_add_epi16(
            words(NONE),
            are_moves,
            ranks,
            by_replies,
        )),
        squares: _mm_cvtsi128_si64(_mm512_castsi512_si128(bytes)).to_le_bytes(),
    }
}

/// The rays are those of a corner, shifted, without the files that they wrap round to.
#[inline(always)]
unsafe fn flips(mover: Vector, opponent: Vector, squares: Vector) -> Vector {
    let by_file = |files: [u8; 8]| lanes(files.map(|it| A_FILE * u64::from(it)));
    let right =
        _mm512_permutexvar_epi64(squares, by_file([0xFE, 0xFC, 0xF8, 0xF0, 0xE0, 0xC0, 0x80, 0]));
    let left = _mm512_permutexvar_epi64(squares, by_file([0, 1, 3, 7, 0x0F, 0x1F, 0x3F, 0x7F]));
    let [east, south, falling, _] = RAYS[0].up;
    let rising = RAYS[7].up[3] >> 7;
    let mut flips = [splat(0); 4];
    let lines = [
        (east, right, left),
        (south, splat(!0), splat(!0)),
        (falling, right, left),
        (rising, left, right),
    ];
    for (flips, (ray, up_files, down_files)) in flips.iter_mut().zip(lines) {
        // Each run includes the square that stops it, which must be the mover's.
        let up = _mm512_and_si512(_mm512_sllv_epi64(splat(ray), squares), up_files);
        let stops = _mm512_andnot_si512(opponent, up);
        let up = logic::<{ (A ^ B) & C }>(stops, _mm512_add_epi64(stops, splat(!0)), up);
        let down =
            _mm512_srlv_epi64(splat(ray.reverse_bits()), _mm512_xor_si512(squares, splat(63)));
        let down = _mm512_and_si512(down, down_files);
        let distance = _mm512_lzcnt_epi64(_mm512_andnot_si512(opponent, down));
        let down = _mm512_and_si512(_mm512_srav_epi64(splat(1 << 63), distance), down);
        let up = _mm512_maskz_and_epi64(_mm512_test_epi64_mask(up, mover), up, opponent);
        *flips = _mm512_mask_ternarylogic_epi64::<{ A | B & C }>(
            up,
            _mm512_test_epi64_mask(down, mover),
            down,
            opponent,
        );
    }
    _mm512_or_si512(logic::<{ A | B | C }>(flips[0], flips[1], flips[2]), flips[3])
}

/// The squares just past each run of the opponent's discs that begins beside one of the mover's.
#[inline(always)]
unsafe fn run_ends(mover: Vector, opponent: Vector) -> Vector {
    let inner = _mm512_and_si512(opponent, splat(INNER_FILES));
    let straight = _mm512_or_si512(along::<1, 2>(mover, inner), along::<8, 16>(mover, opponent));
    logic::<{ A | B | C }>(straight, along::<7, 14>(mover, inner), along::<9, 18>(mover, inner))
}

#[inline(always)]
unsafe fn along<const STEP: u32, const TWICE: u32>(mover: Vector, flippable: Vector) -> Vector {
    let up_pairs = _mm512_and_si512(flippable, _mm512_slli_epi64::<STEP>(flippable));
    let down_pairs = _mm512_srli_epi64::<STEP>(up_pairs);
    let mut up = _mm512_and_si512(flippable, _mm512_slli_epi64::<STEP>(mover));
    let mut down = _mm512_and_si512(flippable, _mm512_srli_epi64::<STEP>(mover));
    up = logic::<{ A | B & C }>(up, up_pairs, _mm512_slli_epi64::<TWICE>(mover));
    down = logic::<{ A | B & C }>(down, down_pairs, _mm512_srli_epi64::<TWICE>(mover));
    for _ in 0..2 {
        up = logic::<{ A | B & C }>(up, up_pairs, _mm512_slli_epi64::<TWICE>(up));
        down = logic::<{ A | B & C }>(down, down_pairs, _mm512_srli_epi64::<TWICE>(down));
    }
    _mm512_or_si512(_mm512_slli_epi64::<STEP>(up), _mm512_srli_epi64::<STEP>(down))
}
