use plywise::cpu::{Cpu, Instructions, Task};
use plywise::{Engine, Game, OwnEvaluation, Simulation, legal_moves, textbook};
use plywise_games::othello::{Move, Othello, Style};

use crate::support::{assert_hints_change_nothing, playout};

/// The discs that `square` flips, by walking the board.
fn flips_by_walking(own: u64, theirs: u64, square: i32) -> u64 {
    let mut flips = 0;
    for (right, down) in (0..9).map(|it| (it % 3 - 1, it / 3 - 1)).filter(|&it| it != (0, 0)) {
        let squares = (1..).map(|step| (square % 8 + step * right, square / 8 + step * down));
        let on_board = squares.take_while(|(x, y)| (0..8).contains(x) && (0..8).contains(y));
        let ray: Vec<u64> = on_board.map(|(x, y)| 1 << (8 * y + x)).collect();
        let run = ray.iter().take_while(|&bit| bit & theirs != 0).count();
        if ray.get(run).is_some_and(|end| end & own != 0) {
            flips |= ray[..run].iter().sum::<u64>();
        }
    }
    flips
}

struct CompareFlips(Othello);

impl Task for CompareFlips {
    type Output = ();

    fn run<C: Cpu>(mut self, cpu: C) {
        let mover = self.0.player();
        let (own, theirs) = (self.0.discs(mover), self.0.discs(mover.opponent()));
        for square in (0..64).filter(|square| (own | theirs) >> square & 1 == 0) {
            let (mv, flips) =
                (Move::on(square).unwrap(), flips_by_walking(own, theirs, square.into()));
            assert_eq!(legal_moves(&self.0).contains(&mv), flips != 0);
            if flips != 0 {
                let discs = self.0.visit_on(cpu, mv, |child| child.discs(mover));
                assert_eq!(discs, own | flips | 1 << square);
            }
        }
    }
}

#[test]
fn flips_agree_with_walking_the_board_on_every_processor() {
    for position in (0..100).flat_map(|seed| playout(&Othello::default(), seed)) {
        Instructions::ALL.iter().for_each(|set| set.dispatch(CompareFlips(position)));
    }
}

#[test]
fn it_conforms() {
    plywise::check(&Othello::default()).unwrap();
}

#[test]
fn the_tail_agrees_with_minimax_on_every_move() {
    let mut engine = Engine::new();
    let positions = (0..150).flat_map(|seed| playout(&Othello::default(), seed));
    for position in positions.filter(|position| position.empties() <= 9) {
        let expected = textbook::minimax(&position, None, &OwnEvaluation).unwrap().moves;
        let lines = engine.query(&position).lines(usize::MAX).solve().unwrap().lines;
        assert_eq!(lines.len(), expected.len());
        assert!(lines.iter().all(|line| expected.contains(&(line.mv, line.score))), "{position}");
    }
}

#[test]
fn selective_passes_and_other_hints_change_nothing() {
    let positions = (0..40).flat_map(|seed| playout(&Othello::default(), seed));
    assert_hints_change_nothing(positions.filter(|position| position.empties() == 14));
}

#[test]
fn the_trained_evaluation_predicts_better_than_the_plain_one() {
    let mut engine = Engine::new();
    let positions = (0..200).flat_map(|seed| playout(&Othello::default(), seed));
    let mut errors = [0; 2];
    for position in positions.filter(|position| position.empties() == 12) {
        let value = engine.query(&position).solve().unwrap().score.unwrap();
        for (error, style) in errors.iter_mut().zip([Style::Trained, Style::Plain]) {
            *error += (plywise::Evaluation::evaluate(&style, &position) - value).abs();
        }
    }
    assert!(3 * errors[0] < 2 * errors[1], "{errors:?}");
}

#[test]
fn a_choice_turns_to_the_solver() {
    let board = "---XXX----XXXOO-XXOXOOO-XXXXOXXOXOXOOOX-XOOOOOXXXOOOOO---------- X";
    crate::support::assert_the_solver_takes_over(&board.parse::<Othello>().unwrap(), 12_000_000);
}

#[test]
fn simulated_threads_share_the_work_and_every_run_is_the_same() {
    let text = "---XXX----XXXOO-XXOXOOO-XXXXOXXOXOXOOOX-XOOOOOXXXOOOOO---------- X";
    let position = &text.parse::<Othello>().unwrap();
    let alone = Engine::new().query(position).solve().unwrap();
    let [ticks, again] = [(); 2].map(|()| {
        let (simulation, mut engine) = (Simulation::new(16), Engine::new().threads(16));
        let report = engine.query(position).simulated(&simulation).solve().unwrap();
        assert_eq!(report.score, alone.score);
        simulation.ticks()
    });
    assert!(ticks == again && (4..=20).contains(&(alone.statistics.nodes / ticks)), "{ticks}");
}
