//! The helper threads of one search. This is the only code that needs a game to be `Send`.

use std::thread;

use crate::control::Control;
use crate::cpu::{Cpu, Instructions, Task};
use crate::kernel::{Kernel, Setup, Team, Workspace};
use crate::table::SharedTable;
use crate::{Error, Evaluation, Game, Heuristic, Heuristics, STACK_BYTES, Stop, catch_abort};

/// What every helper of one search is given.
pub(crate) struct Shift<'a, G: Game, E> {
    pub(crate) instructions: Instructions,
    pub(crate) evaluation: &'a E,
    pub(crate) control: &'a Control,
    pub(crate) team: &'a Team<G>,
    pub(crate) table: Option<&'a SharedTable<G::Key, G::Score>>,
    pub(crate) scouts: bool,
    pub(crate) heuristics: Heuristics,
}

/// [`run_crew`], with its bounds out of sight.
pub(crate) type Crew<G, E> = fn(&Shift<'_, G, E>, &mut [Workspace], &mut dyn FnMut());

/// Runs `lead` on this thread, with one helper for each workspace. No helper outlives the call,
/// and a helper's panic goes on from here.
pub(crate) fn run_crew<G, E>(
    shift: &Shift<'_, G, E>,
    workspaces: &mut [Workspace],
    lead: &mut dyn FnMut(),
) where
    G: Game<Move: Send, Key: Send> + Send,
    E: Evaluation<G> + Sync,
{
    thread::scope(|scope| {
        let dismissal = Dismissal(shift.control);
        let mut helpers = Vec::new();
        for workspace in workspaces {
            let builder = thread::Builder::new().name("plywise".into()).stack_size(STACK_BYTES);
            let helper = move || shift.instructions.dispatch(Helper { shift, workspace });
            match builder.spawn_scoped(scope, helper) {
                Ok(handle) => helpers.push(handle),
                Err(cause) => _ = shift.control.fail(Error::Thread(cause)),
            }
        }
        lead();
        drop(dismissal);
        for helper in helpers {
            helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    });
}

/// Stops every thread when the one that holds it ends, even by unwinding.
struct Dismissal<'a>(&'a Control);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.0.stop(Stop::Interrupted);
    }
}

struct Helper<'a, G: Game, E> {
    shift: &'a Shift<'a, G, E>,
    workspace: &'a mut Workspace,
}

impl<G: Game, E: Evaluation<G>> Task for Helper<'_, G, E> {
    type Output = ();

    fn run<C: Cpu>(self, cpu: C) {
        let Shift { evaluation, control, team, table, scouts, heuristics, .. } = *self.shift;
        let _dismissal = Dismissal(control);
        let sharers = Some(team).filter(|_| !heuristics.has(Heuristic::LazySmp));
        let setup = Setup { evaluation, control, team: sharers, scouts };
        let mut kernel = Kernel::new(cpu, setup, table.map(SharedTable::join), self.workspace, ());
        let helped = catch_abort(|| {
            if let Some(position) = team.lazy_root() {
                kernel.deepen_alone(&position, heuristics);
            }
            kernel.help(team);
            Ok(())
        });
        if let Err(error) = helped {
            control.fail(error);
        }
        kernel.finish();
    }
}
