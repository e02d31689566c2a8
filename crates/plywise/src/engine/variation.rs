//! The principal variation: best play after a move whose value is known.

use super::session::Session;
use crate::kernel::{Iteration, Root, RootSearch};
use crate::table::TO_THE_END;
use crate::{Bounds, Event, Game, MAX_PLY, Repetition, Score, Window, ending};

impl<G: Game> Session<'_, '_, G> {
    /// The line of a true `value`, whatever search has proven it.
    pub(super) fn follow_proof(&mut self, mv: G::Move, value: G::Score) -> Vec<G::Move> {
        let to_the_end = Iteration::to(TO_THE_END, self.request.heuristics.for_solving());
        self.follow(self.proving(Bounds::exactly(value)).unwrap_or(to_the_end), mv, value)
    }

    /// Each move of the line is proven by a null window, which the table mostly answers; reading
    /// moves from the table alone could go wrong. A selective search has no true line, so there
    /// the table's moves serve.
    pub(super) fn follow(
        &mut self,
        mut iteration: Iteration,
        first: G::Move,
        mut value: G::Score,
    ) -> Vec<G::Move> {
        let mut position = self.request.position.clone();
        let (mut line, mut next) = (Vec::new(), Some(first));
        if !iteration.is_full_width() {
            iteration.depth = iteration.depth.max(value.plies().unwrap_or(0)).min(TO_THE_END);
        }
        self.kernel.announce(Event::AsideStart);
        while let Some(mv) = next {
            let mover = position.player();
            iteration.depth -= u32::from(iteration.depth != TO_THE_END && !position.is_free(mv));
            position.play(mv);
            line.push(mv);
            value =
                if position.player() == mover { value } else { value.negated() }.one_ply_later();

            let ply = line.len();
            let is_over = ending(&position).is_some() || position.repetition().is_draw_at(ply);
            if is_over || iteration.depth == 0 || ply >= self.request.pv_length.min(MAX_PLY) {
                break;
            }
            let root = Root { position: &position, among: None, first: None, iteration, ply };
            next = match iteration.is_full_width() {
                true => move_reaching(self.kernel, &root, value),
                false => self.kernel.stored_move(&position),
            };
        }
        self.kernel.announce(Event::AsideEnd);
        line
    }
}

fn move_reaching<G: Game>(
    kernel: &mut dyn RootSearch<G>,
    root: &Root<'_, G>,
    value: G::Score,
) -> Option<G::Move> {
    let mut found = None;
    let mut search = |kernel: &mut dyn RootSearch<G>| {
        found = kernel.pass(root, Window::reaching(value)).best_move;
    };
    // The table may know of a way to the score that leads back through this line, and so to a
    // draw. A win has a distance, which rules that out.
    let can_circle = root.position.repetition() != Repetition::Impossible;
    let must_progress = value > G::Score::ZERO && value.is_ordinary();
    if can_circle && must_progress && root.iteration.depth == TO_THE_END {
        kernel.afresh(&mut search);
    } else {
        search(kernel);
    }
    found
}
