//! The tail's two inner loops, done without loops.
//!
//! Every function here needs the instructions of `Cpu::AVX512`.
#![allow(unsafe_code, unsafe_op_in_unsafe_fn)]

pub(super) mod eight;
pub(super) mod four;
mod rays;

use std::arch::x86_64::*;

type Vector = __m512i;

/// The arguments of [`logic`], from which its truth table is written.
const A: i32 = 0xF0;
const B: i32 = 0xCC;
const C: i32 = 0xAA;

#[inline(always)]
unsafe fn logic<const TABLE: i32>(a: Vector, b: Vector, c: Vector) -> Vector {
    _mm512_ternarylogic_epi64::<TABLE>(a, b, c)
}

#[inline(always)]
unsafe fn splat(word: u64) -> Vector {
    _mm512_set1_epi64(word as i64)
}

#[inline(always)]
unsafe fn lanes(words: [u64; 8]) -> Vector {
    std::mem::transmute(words)
}
