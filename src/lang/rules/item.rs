//! Overrides of one item of a list.

use super::Target;

/// A place in a param or a state variable. It is of fixed size, since targets are copied for every question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Item {
    in_param: bool,
    list: u32,
    depth: u8,
    places: [u32; Item::MAX_DEPTH],
}

impl Item {
    /// The most places that may follow a name.
    pub const MAX_DEPTH: usize = 4;

    /// From the outermost list inwards.
    pub fn places(&self) -> &[u32] {
        &self.places[..self.depth.into()]
    }
}

impl Target {
    /// The item at `place`, if this is a param or state variable, or an item of one that is not too deep.
    pub fn item(self, place: u32) -> Option<Target> {
        let whole = |in_param, list: usize| Item { in_param, list: list as u32, depth: 0, places: Default::default() };
        let mut item = match self {
            Target::Param(index) => whole(true, index),
            Target::State(index) => whole(false, index),
            Target::Item(item) => item,
            _ => return None,
        };
        *item.places.get_mut(usize::from(item.depth))? = place;
        item.depth += 1;
        Some(Target::Item(item))
    }

    /// For an item, its param or state variable; any other target itself.
    #[inline]
    pub fn whole(self) -> Target {
        match self {
            Target::Item(Item { in_param: true, list, .. }) => Target::Param(list as usize),
            Target::Item(Item { list, .. }) => Target::State(list as usize),
            _ => self,
        }
    }

    /// Whether setting this leaves nothing of an earlier setting of `other`.
    pub fn covers(self, other: Target) -> bool {
        match (self, other) {
            (Target::Item(outer), Target::Item(inner)) => {
                self.whole() == other.whole() && inner.places().starts_with(outer.places())
            }
            _ => self == other.whole(),
        }
    }
}

/// The items of `list` that are set, in the order in which to set them: outer ones first.
/// What a question sets hides what is `given` for the whole job.
#[inline]
pub fn items_set<G, A>(list: Target, given: &[(Target, G)], asked: &[(Target, A)]) -> Vec<Item> {
    let of_list = |target: &Target| match *target {
        Target::Item(item) if target.whole() == list => Some(item),
        _ => None,
    };
    let mut items = Vec::new();
    for (target, _) in given {
        let is_seen = |_: &Item| !asked.iter().any(|(other, _)| other.covers(*target));
        items.extend(of_list(target).filter(is_seen));
    }
    items.extend(asked.iter().filter_map(|(target, _)| of_list(target)));
    items.sort_by_key(|item| item.depth);
    items
}
