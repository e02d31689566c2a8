//! What both ends of a protocol must spell alike.

/// `h8` for `7,7`.
pub(super) fn point_name(coordinates: &str) -> Option<String> {
    let (x, y) = coordinates.split_once(',')?;
    let (column, row) = (('a'..='z').nth(x.trim().parse().ok()?)?, y.trim().parse::<u8>().ok()?);
    Some(format!("{column}{}", u32::from(row) + 1))
}

/// `7,7` for `h8`.
pub(super) fn coordinates(name: &str) -> Option<String> {
    let column = ('a'..='z').position(|letter| name.starts_with(letter))?;
    Some(format!("{column},{}", name[1..].parse::<u32>().ok()?.checked_sub(1)?))
}

/// GTP writes a game's name with a capital.
pub(super) fn game_name(name: &str) -> String {
    name.chars().take(1).flat_map(char::to_uppercase).chain(name.chars().skip(1)).collect()
}
