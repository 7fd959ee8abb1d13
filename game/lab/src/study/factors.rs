//! Gathers a study's factors from its steps, and finds the blocks that disagree about one.

use super::analysis_plan::Factor;
use super::design::{Condition, Mistake, StepDesign, TaskDesign};
use crate::files::name_key;

#[derive(Default)]
pub(super) struct Factors {
    pub(super) found: Vec<Factor>,
    pub(super) mistakes: Vec<Mistake>,
}

impl Factors {
    pub(super) fn of(steps: &[StepDesign]) -> Self {
        let mut factors = Self::default();
        factors.gather(steps, &[]);
        factors
    }

    /// `outer` has the keys of the factors that these steps lie in.
    fn gather(&mut self, steps: &[StepDesign], outer: &[String]) {
        for step in steps {
            self.found.extend(step.condition.iter().map(|only| unnamed(std::slice::from_ref(only))));
            match &step.task {
                TaskDesign::Pairs(_, conditions) => self.found.push(unnamed(conditions)),
                TaskDesign::Block(block, conditions, inner) => {
                    let name = block.factor.as_deref().map(|name| name.trim().to_owned());
                    let keys = [outer, name.as_deref().map(name_key).as_slice()].concat();
                    if let Err(cause) = self.add(Factor { name, between: block.between, ..unnamed(conditions) }, outer)
                    {
                        self.mistakes.push((step.offset, cause));
                    }
                    self.gather(inner, &keys);
                }
                _ => {}
            }
        }
    }

    fn add(&mut self, factor: Factor, outer: &[String]) -> Result<(), String> {
        let Some(name) = &factor.name else {
            self.found.push(factor);
            return Ok(());
        };
        let key = name_key(name);
        if outer.contains(&key) {
            return Err(format!("this block lies inside another of the factor {name:?}; give it a factor of its own"));
        }
        let is_same = |other: &Factor| other.name.as_deref().is_some_and(|other| name_key(other) == key);
        for other in self.found.iter().filter(|other| !is_same(other)) {
            if let Some(owner) = &other.name
                && let Some(level) = factor.levels.iter().find(|level| other.levels.contains(level))
            {
                return Err(format!(
                    "{level:?} is a level of the factor {owner:?}; give {name:?} conditions of its own"
                ));
            }
        }
        match self.found.iter_mut().find(|other| is_same(other)) {
            Some(same) if same.between != factor.between => {
                return Err(format!("the blocks of the factor {name:?} must agree on `between`"));
            }
            Some(same) => {
                let new: Vec<_> = factor.levels.into_iter().filter(|level| !same.levels.contains(level)).collect();
                same.levels.extend(new);
            }
            None => self.found.push(factor),
        }
        Ok(())
    }
}

fn unnamed(conditions: &[Condition]) -> Factor {
    Factor { name: None, levels: conditions.iter().map(|condition| condition.name.clone()).collect(), between: false }
}
