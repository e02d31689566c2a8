//! The evaluation: one hidden layer in integers, which each thread updates by the difference from
//! the position that it saw last.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use plywise::cpu::{Cpu, Portable};
use plywise::{Evaluation, Features, Game, OwnEvaluation, Score};

/// The units of the hidden layer.
pub(crate) const HIDDEN: usize = 128;
/// What 1 is in the hidden layer.
pub(crate) const UNIT: i16 = 255;
/// What 1 is in a head. A weight there is under 2, so that its product with a unit fits an `i16`.
pub(crate) const HEAD_UNIT: i16 = 64;

#[derive(Clone, Copy, PartialEq)]
#[repr(align(64))]
pub(crate) struct Row(pub(crate) [i16; HIDDEN]);

/// A trained evaluation. Clones share their weights.
#[derive(Clone)]
pub struct Network(pub(crate) Arc<Layers>);

pub(crate) struct Layers {
    /// Tells a thread whether its sums are of this network.
    identity: u64,
    /// One for each bit of the features' words.
    pub(crate) inputs: Vec<Row>,
    pub(crate) bias: Row,
    /// One for each player to move.
    pub(crate) heads: [Row; 2],
    pub(crate) offsets: [f32; 2],
    /// The score of an output of 1.
    pub(crate) scale: f32,
}

/// Positions with one player to move are alike, even if features are told from that player's side.
struct Memory {
    identity: u64,
    features: Features,
    last: [(Vec<u64>, Row); 2],
}

thread_local! {
    static MEMORY: RefCell<Memory> = RefCell::new(Memory {
        identity: 0,
        features: Features::default(),
        last: [(); 2].map(|()| (Vec::new(), Row([0; HIDDEN]))),
    });
}

impl Network {
    pub(crate) fn new(
        inputs: Vec<Row>,
        bias: Row,
        heads: [Row; 2],
        offsets: [f32; 2],
        scale: f32,
    ) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(1);
        Self(Arc::new(Layers {
            identity: MADE.fetch_add(1, Relaxed),
            inputs,
            bias,
            heads,
            offsets,
            scale,
        }))
    }
}

impl Layers {
    /// The sums wrap, so they do not depend on the positions that came before.
    #[inline(always)]
    fn output(&self, memory: &mut Memory, player: usize) -> f32 {
        if memory.identity != self.identity {
            memory.identity = self.identity;
            memory.last = [(); 2].map(|()| (vec![0; self.inputs.len() / 64], self.bias));
        }
        let (words, kept) = &mut memory.last[player];
        let mut sums = kept.0;
        let blocks = words.chunks_mut(64).zip(memory.features.words().chunks(64));
        for ((old, new), rows) in blocks.zip(self.inputs.as_chunks::<64>().0.chunks(64)) {
            // One loop over all that changed, since the end of each loop is mispredicted.
            let differences = old.iter().zip(new).enumerate();
            let mut changed =
                differences.fold(0, |all, (at, (old, new))| all | u64::from(old != new) << at);
            while changed != 0 {
                let at = changed.trailing_zeros() as usize;
                let bit = (old[at] ^ new[at]).trailing_zeros() as usize % 64;
                let (row, sign) = (&rows[at][bit].0, 2 * (new[at] >> bit & 1) as i16 - 1);
                for unit in 0..HIDDEN {
                    sums[unit] = sums[unit].wrapping_add(row[unit].wrapping_mul(sign));
                }
                old[at] ^= 1 << bit;
                changed ^= u64::from(old[at] == new[at]) << at;
            }
        }
        kept.0 = sums;
        let mut total = 0_i32;
        for (sum, weight) in sums.iter().zip(&self.heads[player].0) {
            let unit = (*sum).clamp(0, UNIT);
            total = total.wrapping_add(i32::from(unit.wrapping_mul(*weight)) * i32::from(unit));
        }
        total as f32 / (f32::from(UNIT) * f32::from(UNIT) * f32::from(HEAD_UNIT))
            + self.offsets[player]
    }
}

impl<G: Game> Evaluation<G> for Network {
    fn evaluate(&self, position: &G) -> G::Score {
        self.evaluate_on(Portable, position)
    }

    #[inline(always)]
    fn evaluate_on<C: Cpu>(&self, cpu: C, position: &G) -> G::Score {
        MEMORY.with_borrow_mut(|memory| {
            cpu.evaluation(
                (&*self.0, memory, position, ()),
                #[inline(always)]
                |layers, memory, position, ()| {
                    memory.features.describe(position, 0);
                    let output = layers.output(memory, position.player().index());
                    G::Score::from_f64((layers.scale * output).into())
                },
            )
        })
    }

    fn is_learnt(&self) -> bool {
        true
    }
}

/// A network if there is one, and else another evaluation. A program that may get weights as it
/// runs so has its search compiled once, and not twice.
#[derive(Clone, Default)]
pub struct Learnt<E = OwnEvaluation> {
    /// What is used, if it is there.
    pub network: Option<Network>,
    /// What is used if not.
    pub otherwise: E,
}

impl<G: Game, E: Evaluation<G>> Evaluation<G> for Learnt<E> {
    fn evaluate(&self, position: &G) -> G::Score {
        self.network
            .as_ref()
            .map_or_else(|| self.otherwise.evaluate(position), |it| it.evaluate(position))
    }

    #[inline(always)]
    fn evaluate_on<C: Cpu>(&self, cpu: C, position: &G) -> G::Score {
        match &self.network {
            Some(network) => network.evaluate_on(cpu, position),
            None => self.otherwise.evaluate_on(cpu, position),
        }
    }

    #[inline(always)]
    fn is_learnt(&self) -> bool {
        self.network.is_some() || self.otherwise.is_learnt()
    }
}
