//! That a position's description suits a learner.

use super::{FaultKind, Flaw, ensure};
use crate::{Features, Game};

pub(super) fn check_position<G: Game>(start: &G, position: &G) -> Result<(), Flaw> {
    let holds = |holds, fault: &str| ensure(holds, FaultKind::Features, || fault.into());
    let of = |position, symmetry| Features::default().describe(position, symmetry).clone();
    let shape = |it: &Features| (it.count(), it.words().len(), it.symmetries());
    let (first, plain) = (of(start, 0), of(position, 0));
    holds(plain.count() <= Features::MOST, "there are more than 65,536 features")?;
    holds(plain.symmetries() <= 64, "there are more than 64 symmetries")?;
    for image in (0..plain.symmetries()).map(|symmetry| of(position, symmetry)) {
        holds(!image.has_overflowed, "a feature lies outside its group")?;
        holds(shape(&image) == shape(&first), "the groups of features are not those of the start")?;
        let keeps_all = image.active().count() == plain.active().count();
        holds(keeps_all, "a symmetry changes the number of active features")?;
    }
    Ok(())
}

/// A network can tell moves apart only by the features that they change.
pub(super) fn check_game<G: Game>(positions: &[G]) -> Result<(), Flaw> {
    let mut described = positions.iter().map(|it| Features::default().describe(it, 0).clone());
    let first = described.next().unwrap_or_default();
    let varies = first.count() == 0 || positions.len() < 8 || described.any(|it| it != first);
    ensure(varies, FaultKind::Features, || "no feature changes in a whole game".into())
}
