//! Reads a study file, and finds all of its mistakes at once.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use toml::de::DeValue;
use zr_rules::expedition::CameraModel;

use super::analysis_plan::AnalysisPlan;
use super::consistency;
use super::design::{Condition, Preamble, StepDesign, StepKind, StudyDesign, TaskDesign};
use super::exclusion_rule::Exclusion;
use super::factors::Factors;
use super::fonts::Fonts;
use super::limits::Limits;
use super::phrases::{self, Phrases};
use super::questionnaire::{self, Questionnaire};
use super::settings::{HostSettings, SettingsLayer};
use crate::files::{Fault, Node, TomlFile, name_key, take_key};
use crate::recording::read_camera_model;

const VERSION: i64 = 1;
const STEPS_MAX: usize = 2000;
const CONDITIONS_MAX: usize = 12;
const DEPTH_MAX: usize = 3;
const RULES_MAX: usize = 50;
const MISTAKES_MAX: usize = 30;

/// The faults are in the order of their lines.
pub(super) fn read<S: HostSettings>(name: &Path) -> Result<StudyDesign, Vec<Fault>> {
    let file = TomlFile::find(Path::new(""), name, zr_assets::STUDIES).map_err(|fault| vec![fault])?;
    let mut reader = Reader::<S> {
        file: &file,
        conditions: BTreeMap::new(),
        fonts: Some(Fonts::default()),
        faults: Vec::new(),
        host: PhantomData,
    };
    let study = reader.study();
    let study = reader.note_fault(study);
    reader.faults.sort();
    reader.faults.dedup();
    study.filter(|_| reader.faults.is_empty()).ok_or(reader.faults)
}

struct Reader<'a, S> {
    file: &'a TomlFile,
    /// By their names in lower case.
    conditions: BTreeMap<String, Condition>,
    /// Absent if the study names a font that cannot be read, so that its letters are not blamed too.
    fonts: Option<Fonts>,
    faults: Vec<Fault>,
    host: PhantomData<S>,
}

impl<'a, S: HostSettings> Reader<'a, S> {
    /// Sets a fault aside, so that reading can go on and find the others.
    fn note_fault<T>(&mut self, outcome: Result<T, Fault>) -> Option<T> {
        outcome.map_err(|fault| self.faults.push(fault)).ok()
    }

    fn fault(&self, node: &Node, cause: impl fmt::Display) -> Fault {
        self.file.fault_at(node.span().start, cause)
    }

    fn study(&mut self) -> Result<StudyDesign, Fault> {
        let mut root = self.file.versioned_root(VERSION)?;
        if let Some(items) = take_key(&mut root, "items") {
            return Err(self.fault(
                &items,
                "this is a questionnaire; name it as the `file` of a study's step, and check that study",
            ));
        }
        if let Some(name) = take_key(&mut root, "font") {
            self.fonts = self.note_fault(self.font(name));
        }
        let phrases = take_key(&mut root, "phrases").map(|phrases| self.phrases(phrases));
        let phrases = phrases.and_then(|phrases| self.note_fault(phrases)).unwrap_or_default();
        let settings = self.settings(take_key(&mut root, "settings"));
        if let Some(table) = take_key(&mut root, "conditions") {
            self.define_conditions(table)?;
        }
        let earlier_faults = self.faults.len();
        let steps = self.steps(&mut root, 0);
        let steps = self.note_fault(steps).unwrap_or_default();
        let all_steps = (self.faults.len() == earlier_faults).then_some(&steps[..]);
        let exclusions = take_key(&mut root, "exclude").map(|rules| self.exclusions(rules, all_steps));
        let exclusions = exclusions.and_then(|rules| self.note_fault(rules)).unwrap_or_default();
        let camera_model =
            take_key(&mut root, "camera_model").and_then(|name| self.note_fault(self.camera_model(name)));
        let mut preamble: Preamble = self.keys(&mut root)?;
        if preamble.name.is_empty() {
            preamble.name = self.file.stem();
        }
        if steps.iter().map(StepDesign::length).sum::<usize>() > STEPS_MAX {
            return Err(Fault::new(self.file.path(), format!("a participant would have more than {STEPS_MAX} steps")));
        }
        let factors = Factors::of(&steps);
        let mut against_gaze = consistency::against_gaze(&steps, &settings, preamble.gaze);
        against_gaze.extend(consistency::uncalibrated_webcam(&steps, preamble.gaze));
        let misplaced = [consistency::late_consents(&steps), consistency::late_lsl_mappings(&steps)].concat();
        for (offset, cause) in [against_gaze, misplaced, factors.mistakes].concat() {
            self.faults.push(self.file.fault_at(offset, cause));
        }
        let analysis = AnalysisPlan { factors: factors.found, exclusions };
        let fonts = self.fonts.take().unwrap_or_default();
        Ok(StudyDesign { preamble, settings, steps, camera_model, analysis, phrases, fonts })
    }

    fn folder(&self) -> &Path {
        self.file.path().parent().unwrap_or(Path::new(""))
    }

    fn camera_model(&self, mut name: Node) -> Result<CameraModel, Fault> {
        let path = self.folder().join(self.file.decode::<PathBuf>(&mut name)?);
        read_camera_model(&path).map_err(|fault| self.fault(&name, fault))
    }

    fn font(&self, mut name: Node) -> Result<Fonts, Fault> {
        let path = self.folder().join(self.file.decode::<PathBuf>(&mut name)?);
        Fonts::with_own(&path).map_err(|fault| self.fault(&name, fault))
    }

    fn check_letters(&self, file: &TomlFile, node: &Node) -> Result<(), Fault> {
        self.fonts.as_ref().map_or(Ok(()), |fonts| fonts.check(file, node))
    }

    /// `node` is a table of phrases, or the name of a file of them.
    fn phrases(&mut self, mut node: Node) -> Result<Phrases, Fault> {
        if node.get_ref().as_table().is_some() {
            return Ok(self.phrases_in(self.file, &node));
        }
        let name: PathBuf = self.file.decode(&mut node)?;
        let found = TomlFile::find(self.folder(), &name, &[("phrases", zr_assets::PHRASES)]);
        let file = found.map_err(|fault| self.fault(&node, fault))?;
        Ok(self.phrases_in(&file, &file.versioned_root(phrases::VERSION)?))
    }

    fn phrases_in(&mut self, file: &TomlFile, table: &Node) -> Phrases {
        let mut phrases = Phrases::default();
        for (id, text) in table.get_ref().as_table().into_iter().flatten() {
            let added = file.decode(&mut text.clone()).and_then(|words| {
                phrases.set(id.get_ref(), words).map_err(|(_, cause)| file.fault_at(id.span().start, cause))?;
                self.check_letters(file, text)
            });
            if self.faults.len() < MISTAKES_MAX {
                self.note_fault(added);
            }
        }
        phrases
    }

    /// Without `steps`, some step could not be read, and a rule must not be blamed for its absence.
    fn exclusions(&mut self, rules: Node, steps: Option<&[StepDesign]>) -> Result<Vec<Exclusion>, Fault> {
        let not_a_list = self.fault(&rules, format!("expected up to {RULES_MAX} rules, each under [[exclude]]"));
        let tables = match rules.into_inner() {
            DeValue::Array(tables) if tables.len() <= RULES_MAX => tables,
            _ => return Err(not_a_list),
        };
        let mut rules = Vec::new();
        for mut table in tables {
            let rule = self.keys::<Exclusion>(&mut table).and_then(|rule| {
                let fits = steps.map_or(Ok(()), |steps| consistency::check_rule(&rule, steps));
                fits.map(|()| rule).map_err(|(key, cause)| self.file.fault_under(&table, &key, cause))
            });
            rules.extend(self.note_fault(rule));
        }
        Ok(rules)
    }

    /// Reads the keys that are left in `table`, and checks their limits.
    fn keys<T: Limits>(&self, table: &mut Node) -> Result<T, Fault> {
        let keys: T = self.file.decode(table)?;
        keys.check().map(|()| keys).map_err(|(key, cause)| self.file.fault_under(table, &key, cause))
    }

    fn settings(&mut self, table: Option<Node>) -> SettingsLayer {
        table.and_then(|table| self.note_fault(SettingsLayer::read::<S>(self.file, table))).unwrap_or_default()
    }

    fn define_conditions(&mut self, table: Node) -> Result<(), Fault> {
        let not_a_table = self.fault(&table, "define each condition as a table, like [conditions.slow]");
        let DeValue::Table(table) = table.into_inner() else { return Err(not_a_table) };
        for (name, settings) in table {
            let offset = name.span().start;
            let name = name.into_inner().into_owned();
            let key = name.to_lowercase();
            let is_plain = (1..=40).contains(&name.chars().count()) && !name.contains('+');
            let condition = Condition { name, settings: self.settings(Some(settings)) };
            if self.conditions.insert(key, condition).is_some() || !is_plain {
                return Err(self
                    .file
                    .fault_at(offset, "a condition needs a name of its own, of up to 40 characters and with no +"));
            }
            if self.faults.len() >= MISTAKES_MAX {
                break;
            }
        }
        Ok(())
    }

    fn condition(&self, name: &str, node: &Node) -> Result<Condition, Fault> {
        let loosely = || self.conditions.values().find(|condition| name_key(&condition.name) == name_key(name));
        self.conditions.get(&name.trim().to_lowercase()).or_else(loosely).cloned().ok_or_else(|| {
            let known: Vec<_> = self.conditions.values().map(|condition| condition.name.as_str()).collect();
            self.fault(node, format!("there is no [conditions.{name}]; the file defines: {}", known.join(", ")))
        })
    }

    /// The conditions that a step lists, of which there must be `least` or more.
    fn listed_conditions(&self, step: &mut Node, least: usize) -> Result<Vec<Condition>, Fault> {
        let mut list = take_key(step, "conditions").ok_or_else(|| self.fault(step, "missing field `conditions`"))?;
        let names: Vec<String> = self.file.decode(&mut list)?;
        let distinct: std::collections::BTreeSet<_> = names.iter().map(|name| name_key(name)).collect();
        if distinct.len() != names.len() || !(least..=CONDITIONS_MAX).contains(&names.len()) {
            return Err(self.fault(&list, format!("list {least} to {CONDITIONS_MAX} conditions, each once")));
        }
        names.iter().map(|name| self.condition(name, &list)).collect()
    }

    fn steps(&mut self, owner: &mut Node, depth: usize) -> Result<Vec<StepDesign>, Fault> {
        let header = format!("[[{}]]", vec!["steps"; depth + 1].join("."));
        let tables = match take_key(owner, "steps").map(Node::into_inner) {
            _ if depth > DEPTH_MAX => return Err(self.fault(owner, format!("blocks nest at most {DEPTH_MAX} deep"))),
            Some(DeValue::Array(tables)) if (1..=STEPS_MAX).contains(&tables.len()) => tables,
            _ => return Err(self.fault(owner, format!("expected 1 to {STEPS_MAX} steps, each under {header}"))),
        };
        let mut steps = Vec::new();
        for table in tables {
            if self.faults.len() < MISTAKES_MAX {
                let step = self.step(table, depth);
                steps.extend(self.note_fault(step));
            }
        }
        Ok(steps)
    }

    fn step(&mut self, mut step: Node, depth: usize) -> Result<StepDesign, Fault> {
        let mut kind = take_key(&mut step, "kind").ok_or_else(|| self.fault(&step, "missing field `kind`"))?;
        let settings = self.settings(take_key(&mut step, "settings"));
        let named = |mut name: Node| self.condition(&self.file.decode::<String>(&mut name)?, &name);
        let condition = take_key(&mut step, "condition").map(named).transpose()?;
        self.check_letters(self.file, &step)?;
        let task = match self.file.decode(&mut kind)? {
            StepKind::Instructions => TaskDesign::Instructions(self.keys(&mut step)?),
            StepKind::Consent => TaskDesign::Consent(self.keys(&mut step)?),
            StepKind::Screening => TaskDesign::Questionnaire(self.screening(&mut step)?),
            StepKind::Questionnaire => match self.questionnaire(&mut step)? {
                plain if !plain.is_screening() && plain.closing.is_none() => TaskDesign::Questionnaire(plain),
                _ => return Err(self.fault(&step, "eligible, at_least, at_most and closing need kind = \"screening\"")),
            },
            StepKind::Validation => TaskDesign::Validation(self.keys(&mut step)?),
            StepKind::ConstantStimuli => TaskDesign::ConstantStimuli(self.keys(&mut step)?),
            StepKind::Calibration => TaskDesign::Calibration(self.keys(&mut step)?),
            StepKind::Practice => TaskDesign::Practice(self.keys(&mut step)?),
            StepKind::Runs => TaskDesign::Runs(self.keys(&mut step)?),
            StepKind::Staircase => TaskDesign::Staircase(self.keys(&mut step)?),
            StepKind::Rest => TaskDesign::Rest(self.keys(&mut step)?),
            StepKind::Pairs => {
                let conditions = self.listed_conditions(&mut step, 2)?;
                TaskDesign::Pairs(self.keys(&mut step)?, conditions)
            }
            StepKind::Block => {
                let steps = self.steps(&mut step, depth + 1)?;
                let conditions = self.listed_conditions(&mut step, 1)?;
                TaskDesign::Block(self.keys(&mut step)?, conditions, steps)
            }
        };
        Ok(StepDesign { offset: step.span().start, condition, settings, task })
    }

    fn screening(&self, step: &mut Node) -> Result<Questionnaire, Fault> {
        let closing = take_key(step, "closing");
        let mut screening = self.questionnaire(step)?;
        if let Some(mut closing) = closing {
            screening.closing = Some(self.file.decode(&mut closing)?);
            screening.check().map_err(|(_, cause)| self.fault(&closing, cause))?;
        }
        if !screening.is_screening() {
            return Err(self.fault(step, "a screening needs an item with eligible, at_least or at_most"));
        }
        Ok(screening)
    }

    fn questionnaire(&self, step: &mut Node) -> Result<Questionnaire, Fault> {
        let questionnaire = match take_key(step, "file") {
            None => Questionnaire::of_table(self.file, step, String::new())?,
            Some(_) if step.get_ref().as_table().is_some_and(|rest| !rest.is_empty()) => {
                return Err(self.fault(step, "a questionnaire has either a file, or a name and items of its own"));
            }
            Some(mut name) => {
                let found =
                    TomlFile::find(self.folder(), &self.file.decode::<PathBuf>(&mut name)?, zr_assets::QUESTIONNAIRES);
                let file = found.map_err(|fault| self.fault(&name, fault))?;
                let mut root = file.versioned_root(questionnaire::VERSION)?;
                self.check_letters(&file, &root)?;
                Questionnaire::of_table(&file, &mut root, file.stem())?
            }
        };
        let Some(blank) = questionnaire.items.iter().position(|item| item.text.trim().is_empty()) else {
            return Ok(questionnaire);
        };
        let cure = "add it to your own file (`study copy` writes one), or ask on paper and use `study score`";
        Err(self.fault(step, format!("item {} of {} has no wording; {cure}", blank + 1, questionnaire.name)))
    }
}
