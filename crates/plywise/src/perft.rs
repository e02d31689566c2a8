//! Counting the lines of a given length, to check a move generator against published figures.

use crate::cpu::{Cpu, Instructions, Task};
use crate::stack::MoveStack;
use crate::{Candidates, Error, Game, MAX_DEPTH, catch_abort};

/// The lines of play of one length. Every move is a ply, passes included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Perft {
    /// Lines of exactly that length.
    pub leaves: u64,
    /// Games that ended sooner.
    pub ended_earlier: u64,
}

/// Counts the lines of `depth` moves from `position`, with the search's own move generation.
///
/// # Errors
/// A depth over [`MAX_DEPTH`], or a game that aborts.
pub fn perft<G: Game>(
    position: &G,
    depth: u32,
    instructions: Instructions,
) -> Result<Perft, Error> {
    if depth > MAX_DEPTH {
        return Err(Error::DepthTooLarge(depth));
    }
    catch_abort(|| Ok(instructions.dispatch(Count { position: position.clone(), depth })))
}

struct Count<G> {
    position: G,
    depth: u32,
}

impl<G: Game> Task for Count<G> {
    type Output = Perft;
    const SIMD: Instructions = G::SIMD;

    fn run<C: Cpu>(mut self, cpu: C) -> Perft {
        let mut total = Perft { leaves: u64::from(self.depth == 0), ended_earlier: 0 };
        if self.depth > 0 {
            count(cpu, &mut self.position, self.depth, &mut MoveStack::default(), &mut total);
        }
        total
    }
}

#[inline(always)]
fn count<G: Game, C: Cpu>(
    cpu: C,
    game: &mut G,
    depth: u32,
    stack: &mut MoveStack<G::Move>,
    total: &mut Perft,
) {
    cpu.run(
        #[inline(always)]
        || {
            let start = stack.0.len();
            if game.outcome().is_none() {
                game.candidates(cpu, &mut Candidates::all(stack, Some(1)));
            }
            let moves = start..stack.0.len();
            total.ended_earlier += u64::from(moves.is_empty());
            if depth == 1 {
                total.leaves += moves.len() as u64;
            } else {
                for index in moves {
                    let mv = stack.0[index].mv;
                    game.visit_on(cpu, mv, |child| count(cpu, child, depth - 1, stack, total));
                }
            }
            stack.0.truncate(start);
        },
    );
}
