//! Games that have only their rules and features.

mod ataxx;
mod hex;
mod ultimate;

pub use ataxx::Ataxx;
pub use hex::Hex;
pub use ultimate::Ultimate;

/// The places of the bits that are set.
fn cells(mut bits: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let cell = (bits != 0).then(|| bits.trailing_zeros() as u8);
        bits &= bits.wrapping_sub(1);
        cell
    })
}

fn mark(owners: [bool; 2]) -> &'static str {
    owners.iter().position(|&it| it).map_or(" -", |side| [" X", " O"][side])
}

#[test]
fn the_games_pass_the_check() {
    plywise::check(&Ataxx::default()).unwrap();
    plywise::check(&Hex::default()).unwrap();
    plywise::check(&Ultimate::default()).unwrap();
}
