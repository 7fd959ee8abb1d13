//! The factors of a study: the order of its conditions, and which level of each factor a condition stands for.

use std::collections::BTreeMap;

use super::person::Person;
use crate::study::Factor;

/// For the indices of some factors, the index of a level of each.
pub(crate) type Levels = BTreeMap<usize, usize>;

/// The name of the factor that a questionnaire adds by being asked again under the same condition.
const OCCASION: &str = "occasion";

pub(crate) struct Design {
    /// Outer blocks come before inner ones. The last is the occasion.
    pub(crate) factors: Vec<Factor>,
    /// By participant, the levels of the factors that are between participants.
    groups: BTreeMap<String, Levels>,
}

impl Design {
    pub(super) fn new(factors: &[Factor], people: &[Person]) -> Self {
        let is_factorial = factors.iter().any(|factor| factor.name.is_some());
        let occasion = Factor { name: is_factorial.then(|| OCCASION.into()), levels: Vec::new(), between: false };
        let mut design = Self { factors: [factors, &[occasion]].concat(), groups: BTreeMap::new() };
        for person in people {
            let levels = person.steps().flat_map(|(step, _)| design.levels_of(&step.condition));
            let groups = levels.filter(|&(factor, _)| design.factors[factor].between).collect();
            design.groups.insert(person.id.clone(), groups);
        }
        design
    }

    /// The indices and names of the factors that the study has named, and of the occasion if there are any.
    pub(crate) fn named_factors(&self) -> impl Iterator<Item = (usize, &str)> {
        self.factors.iter().enumerate().filter_map(|(index, factor)| Some((index, factor.name.as_deref()?)))
    }

    /// The ids of those who are analysed.
    pub(crate) fn participants(&self) -> impl Iterator<Item = &str> {
        self.groups.keys().map(String::as_str)
    }

    pub(crate) fn level_name(&self, factor: usize, level: usize) -> String {
        self.factors[factor].levels.get(level).cloned().unwrap_or_else(|| format!("#{level}"))
    }

    /// A crossed condition is named like `late+quiet`, and an occasion like `late #2`.
    fn levels_of(&self, condition: &str) -> Levels {
        let is_level = |part: &str| self.factors.iter().any(|factor| factor.levels.iter().any(|level| level == part));
        let numbered = condition.rsplit_once(" #").filter(|_| !condition.rsplit('+').next().is_some_and(is_level));
        let occasion = numbered.and_then(|(name, number)| Some((name, number.parse().ok()?)));
        let mut levels = Levels::new();
        for part in occasion.map_or(condition, |it| it.0).split('+') {
            let places = self.factors.iter().enumerate().filter(|(index, _)| !levels.contains_key(index));
            let places =
                places.filter_map(|(index, factor)| Some((index, factor.levels.iter().position(|it| it == part)?)));
            // A single step's condition also has a list of its own, which tells nothing of the order.
            let rank = |&(index, _): &(usize, usize)| {
                (self.factors[index].name.is_none(), self.factors[index].levels.len() < 2)
            };
            let best = places.min_by_key(rank);
            levels.extend(best);
        }
        levels.extend(occasion.map(|(_, number)| (self.factors.len() - 1, number)));
        levels
    }

    /// Those of the named factors. A participant's group holds for all that they did, inside its block or not.
    pub(crate) fn named_levels(&self, condition: &str, participant: &str) -> Levels {
        let mut levels = self.levels_of(condition);
        levels.extend(self.groups.get(participant).into_iter().flatten());
        levels.retain(|&factor, _| self.factors[factor].name.is_some());
        levels
    }

    /// Puts `items` into the study's order of their conditions. Without a stored order they stay as they are.
    pub(crate) fn sort<T>(&self, items: &mut [T], condition: impl Fn(&T) -> &str) {
        if self.factors.len() > 1 {
            items.sort_by_cached_key(|item| self.levels_of(condition(item)));
        }
    }

    /// Each condition once, in the study's order.
    pub(crate) fn conditions<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
        let mut seen = std::collections::BTreeSet::new();
        let mut names: Vec<_> = names.into_iter().filter(|name| seen.insert(*name)).map(String::from).collect();
        self.sort(&mut names, |name| name);
        names
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn conditions_follow_their_blocks_lists_even_where_two_factors_share_names() {
        let factor = |name: Option<&str>, levels: &[&str]| Factor {
            name: name.map(String::from),
            levels: levels.iter().map(|&level| level.into()).collect(),
            between: false,
        };
        let factors =
            [factor(None, &["off"]), factor(Some("a"), &["on", "off"]), factor(Some("b"), &["off", "on", "x #1"])];
        let design = Design::new(&factors, &[]);
        assert_eq!(
            design.conditions(["off+off", "on+x #1", "on+on #2", "on+on #1", "on+off", "all", "on+off"]),
            ["all", "on+off", "on+on #1", "on+on #2", "on+x #1", "off+off"]
        );
        assert_eq!(design.named_levels("off+on #2", "p"), Levels::from([(1, 1), (2, 1), (3, 2)]));
    }
}
