//! Choosing SIMD instructions at run time.
//!
//! The search detects the processor once and passes a token of zero size to the game. The search
//! is compiled once for each token up to [`Game::SIMD`](crate::Game::SIMD), so a test of the token costs nothing. Code that is inlined
//! into the search gets the token's instructions; a recursive function gets them by
//! [`Cpu::run`].
#![allow(unsafe_code)]

use std::fmt;

mod sealed {
    pub trait Sealed {}
}

/// Proof that the processor has certain instructions.
pub trait Cpu: sealed::Sealed + Copy + Send + Sync + 'static {
    /// True only if the processor has AVX2, BMI1, BMI2, LZCNT and POPCNT.
    const AVX2: bool = false;
    /// True only if it also has AVX-512 F, VL, BW, DQ, CD, VPOPCNTDQ, VBMI and VBMI2, and GFNI.
    const AVX512: bool = false;
    /// True only if the processor is a 64-bit Arm with NEON.
    const NEON: bool = false;

    /// Runs `work` as a function of its own, compiled for these instructions. Mark the closure,
    /// and all that it calls, `#[inline(always)]`.
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        self.call(
            ((), (), (), ()),
            #[inline(always)]
            |(), (), (), ()| work(),
        )
    }

    /// As [`run`](Cpu::run), for hot code. What a closure captures travels through memory, but
    /// these arguments stay in registers.
    fn call<A, B, C, D, R>(self, args: (A, B, C, D), work: impl FnOnce(A, B, C, D) -> R) -> R;
    /// [`call`](Cpu::call), under a name of its own in a profile: for the search's own recursion.
    fn node<A, B, C, D, R>(self, args: (A, B, C, D), work: impl FnOnce(A, B, C, D) -> R) -> R;
    /// The same for a [tail solver](crate::Game::solve_tail).
    fn tail<A, B, C, D, R>(self, args: (A, B, C, D), work: impl FnOnce(A, B, C, D) -> R) -> R;
    /// The same for an evaluation.
    fn evaluation<A, B, C, D, R>(self, args: (A, B, C, D), work: impl FnOnce(A, B, C, D) -> R)
    -> R;
}

/// The methods of a token, each through a function of its name that has the token's `features`.
macro_rules! calls {
    ($features:tt) => {
        calls!(call $features);
        calls!(node $features);
        calls!(tail $features);
        calls!(evaluation $features);
    };
    ($name:ident [$($feature:tt),*]) => {
        #[inline(always)]
        fn $name<A, B, C, D, R>(self, args: (A, B, C, D), work: impl FnOnce(A, B, C, D) -> R) -> R {
            #[inline(never)]
            $(#[target_feature(enable = $feature)])*
            unsafe fn $name<A, B, C, D, R>(a: A, b: B, c: C, d: D, f: impl FnOnce(A, B, C, D) -> R) -> R {
                f(a, b, c, d)
            }
            // SAFETY: a token with features is made only by `detect`, which found the same ones.
            unsafe { $name(args.0, args.1, args.2, args.3, work) }
        }
    };
}

/// The token that every processor has.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl sealed::Sealed for Portable {}

impl Cpu for Portable {
    calls!([]);
}

/// Every 64-bit Arm that runs an operating system has NEON, so the compiler knows of it.
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
#[derive(Clone, Copy)]
struct Neon;

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
impl sealed::Sealed for Neon {}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
impl Cpu for Neon {
    const NEON: bool = true;

    calls!([]);
}

macro_rules! x86_token {
    ($name:ident, avx512: $avx512:literal, $($feature:tt),+) => {
        #[cfg(target_arch = "x86_64")]
        #[derive(Clone, Copy)]
        struct $name(());

        #[cfg(target_arch = "x86_64")]
        impl $name {
            fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&+).then_some(Self(()))
            }
        }

        #[cfg(target_arch = "x86_64")]
        impl sealed::Sealed for $name {}

        #[cfg(target_arch = "x86_64")]
        impl Cpu for $name {
            const AVX2: bool = true;
            const AVX512: bool = $avx512;

            calls!([$($feature),+]);
        }
    };
}

x86_token!(Avx2, avx512: false, "avx2", "bmi1", "bmi2", "lzcnt", "popcnt");
// The first processors with AVX-512 lack VPOPCNTDQ. They get AVX2, since wide vectors slow them down.
x86_token!(
    Avx512, avx512: true, "avx2", "bmi1", "bmi2", "lzcnt", "popcnt",
    "avx512f", "avx512vl", "avx512bw", "avx512dq", "avx512cd", "avx512vpopcntdq", "avx512vbmi",
    "avx512vbmi2", "gfni"
);

/// Work that needs a token, which a closure cannot be generic over.
#[doc(hidden)]
pub trait Task {
    /// What the work gives.
    type Output;
    /// The widest instructions that it is compiled for.
    const SIMD: Instructions = Instructions::Avx512;
    /// Does the work.
    fn run<C: Cpu>(self, cpu: C) -> Self::Output;
}

/// A set of instructions. Each gives the same results and the same node counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Instructions {
    /// What the compiler may assume of any processor.
    Portable,
    /// See [`Cpu::AVX2`].
    Avx2,
    /// See [`Cpu::AVX512`].
    Avx512,
    /// See [`Cpu::NEON`].
    Neon,
}

impl Instructions {
    /// Every set.
    pub const ALL: &[Self] = &[Self::Portable, Self::Avx2, Self::Avx512, Self::Neon];

    /// The best set that this processor has.
    pub fn detect() -> Self {
        if cfg!(target_arch = "aarch64") { Self::Neon } else { Self::Avx512 }.available()
    }

    /// The best set that this processor has, up to this one.
    pub fn available(self) -> Self {
        #[cfg(target_arch = "x86_64")]
        if self == Self::Avx512 && Avx512::detect().is_some() {
            return Self::Avx512;
        } else if matches!(self, Self::Avx2 | Self::Avx512) && Avx2::detect().is_some() {
            return Self::Avx2;
        }
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        if self == Self::Neon {
            return Self::Neon;
        }
        Self::Portable
    }

    /// Runs `task` with the token of the set that is [available](Self::available).
    #[doc(hidden)]
    pub fn dispatch<T: Task>(self, task: T) -> T::Output {
        #[cfg(target_arch = "x86_64")]
        if const { matches!(T::SIMD, Self::Avx512) }
            && let Some(cpu) = Avx512::detect().filter(|_| self == Self::Avx512)
        {
            return task.run(cpu);
        } else if const { !matches!(T::SIMD, Self::Portable) }
            && let Some(cpu) = Avx2::detect().filter(|_| matches!(self, Self::Avx2 | Self::Avx512))
        {
            return task.run(cpu);
        }
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        if const { !matches!(T::SIMD, Self::Portable) } && self == Self::Neon {
            return task.run(Neon);
        }
        task.run(Portable)
    }
}

impl fmt::Display for Instructions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
        })
    }
}

/// Keeps what threads write often away from all else. Some processors fetch lines in pairs.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct CacheLine<T>(T);

impl<T> std::ops::Deref for CacheLine<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}

/// Starts to load the cache line at `address`.
#[inline(always)]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch cannot fault, whatever the address, and every x86-64 has SSE.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: as above, and every 64-bit Arm has the instruction.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = address;
}
