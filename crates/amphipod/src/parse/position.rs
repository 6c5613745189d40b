//! From the cells of a diagram to a position.

use crate::rules::Place;
use crate::{Kind, Position, Shape};

/// The position with these `cells`, which are in reading order. Each comes with a label.
///
/// If the rules allow no such position, returns the cause, with the label of the cell at fault if
/// there is one.
pub fn position<L>(
    shape: Shape,
    cells: impl Iterator<Item = (L, Option<Kind>)>,
) -> Result<Position, (Option<L>, String)> {
    let mut position = Position::default();
    let mut counts = vec![0; shape.rooms()];
    let mut one_too_many: Option<L> = None;
    for (place, (label, kind)) in shape.places().zip(cells) {
        match (place, kind) {
            (Place::Room { room, .. }, None) if position.top(room).is_some() => {
                return Err((Some(label), "there is an empty cell below an amphipod".into()));
            }
            (_, None) => {}
            (Place::Hallway { column }, _) if shape.room_at(column).is_some() => {
                let cause = "no amphipod may stop on the cell outside a room";
                return Err((Some(label), cause.into()));
            }
            (_, Some(kind)) => {
                let Some(count) = counts.get_mut(kind.home()) else {
                    let last = Kind::of_room(shape.rooms() - 1);
                    let cause = format!("`{kind}` has no room: the rooms are A to {last}");
                    return Err((Some(label), cause));
                };
                *count += 1;
                one_too_many = one_too_many.or((*count > shape.depth()).then_some(label));
                position.set(place, Some(kind));
            }
        }
    }
    miscount(&counts, shape.depth()).map_or(Ok(position), |cause| Err((one_too_many, cause)))
}

/// Says which kinds have too many or too few amphipods, if any do.
fn miscount(counts: &[usize], depth: usize) -> Option<String> {
    let wrong = counts.iter().enumerate().filter(|&(_, &count)| count != depth);
    let describe = |(room, &count): (usize, &usize)| {
        let excess = if count > depth { "many" } else { "few" };
        format!("too {excess} {} ({count})", Kind::of_room(room))
    };
    let faults: Vec<String> = wrong.map(describe).collect();
    (!faults.is_empty())
        .then(|| format!("each kind needs {depth}, but there are {}", faults.join(" and ")))
}
