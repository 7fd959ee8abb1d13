//! Reads a study file, and finds all of its mistakes at once.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use toml::de::DeValue;
use zr_rules::expedition::CameraModel;

use super::design::{Condition, Design, Keys, Kind, Part};
use super::setting::Setting;
use super::{HostSettings, Objection, Questionnaire, within};
use crate::files::{Fault, Node, TomlFile, take_key};

const VERSION: i64 = 1;
const STEPS_MAX: usize = 2000;
const CONDITIONS_MAX: usize = 12;
const DEPTH_MAX: usize = 3;
const MISTAKES_MAX: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum GazeKind {
    Pointer,
    Gp3,
    EyeTribe,
}

/// The keys above the first table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Outline {
    #[serde(default)]
    pub(crate) name: String,
    pub(crate) gaze: GazeKind,
    #[serde(default)]
    pub(super) seed: u64,
    pub(super) diagonal_in: Option<f32>,
    pub(super) distance_cm: Option<f32>,
}

impl Keys for Outline {
    fn check(&self) -> Result<(), Objection> {
        self.diagonal_in.map_or(Ok(()), |inches| within("diagonal_in", inches, 8.0..=65.0))?;
        self.distance_cm.map_or(Ok(()), |cm| within("distance_cm", cm, 30.0..=150.0))?;
        super::demand(self.name.len() <= 64, "name", "the name is longer than 64 characters")
    }
}

pub struct Study {
    pub(super) outline: Outline,
    pub(super) setting: Setting,
    pub(super) parts: Vec<Part>,
    pub(super) camera_model: Option<CameraModel>,
}

/// In the order of their lines.
#[derive(Debug, thiserror::Error)]
pub struct Mistakes(Vec<Fault>);

impl fmt::Display for Mistakes {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let lines: Vec<_> = self.0.iter().map(Fault::to_string).collect();
        match &lines[..] {
            [only] => out.write_str(only),
            _ => write!(out, "{} mistakes\n{}", lines.len(), lines.join("\n")),
        }
    }
}

impl Study {
    /// A file, or the name of a study that is built in.
    pub fn read<S: HostSettings>(name: &Path) -> Result<Self, Mistakes> {
        let file = TomlFile::find(Path::new(""), name, zr_assets::STUDIES).map_err(|fault| Mistakes(vec![fault]))?;
        let mut reader =
            Reader::<S> { file: &file, conditions: BTreeMap::new(), faults: Vec::new(), host: PhantomData };
        let study = reader.study();
        let study = reader.keep(study);
        reader.faults.sort();
        reader.faults.dedup();
        study.filter(|_| reader.faults.is_empty()).ok_or(Mistakes(reader.faults))
    }

    pub fn gaze(&self) -> GazeKind {
        self.outline.gaze
    }

    pub(crate) fn name(&self) -> &str {
        &self.outline.name
    }
}

struct Reader<'a, S> {
    file: &'a TomlFile,
    /// By their names in lower case.
    conditions: BTreeMap<String, Condition>,
    faults: Vec<Fault>,
    host: PhantomData<S>,
}

impl<'a, S: HostSettings> Reader<'a, S> {
    fn keep<T>(&mut self, outcome: Result<T, Fault>) -> Option<T> {
        outcome.map_err(|fault| self.faults.push(fault)).ok()
    }

    fn fault(&self, node: &Node, cause: impl fmt::Display) -> Fault {
        self.file.fault_at(node.span().start, cause)
    }

    fn study(&mut self) -> Result<Study, Fault> {
        let mut root = self.file.versioned_root(VERSION)?;
        if let Some(items) = take_key(&mut root, "items") {
            return Err(self.fault(
                &items,
                "this is a questionnaire; name it as the `file` of a study's step, and check that study",
            ));
        }
        let setting = self.setting(take_key(&mut root, "settings"));
        take_key(&mut root, "conditions").map_or(Ok(()), |table| self.define_conditions(table))?;
        let parts = self.parts(&mut root, 0);
        let parts = self.keep(parts).unwrap_or_default();
        let camera_model = take_key(&mut root, "camera_model").and_then(|name| self.keep(self.camera_model(name)));
        let mut outline: Outline = self.keys(&mut root)?;
        if outline.name.is_empty() {
            outline.name = self.file.stem();
        }
        if parts.iter().map(Part::length).sum::<usize>() > STEPS_MAX {
            return Err(Fault::new(self.file.path(), format!("a participant would have more than {STEPS_MAX} steps")));
        }
        self.check_against_gaze(&parts, &setting, outline.gaze);
        Ok(Study { outline, setting, parts, camera_model })
    }

    fn folder(&self) -> &Path {
        self.file.path().parent().unwrap_or(Path::new(""))
    }

    fn camera_model(&self, mut name: Node) -> Result<CameraModel, Fault> {
        let path = self.folder().join(self.file.decode::<PathBuf>(&mut name)?);
        crate::camera::read_model(&path).map_err(|fault| self.fault(&name, fault))
    }

    fn check_against_gaze(&mut self, parts: &[Part], outer: &Setting, gaze: GazeKind) {
        for part in parts {
            let setting = part
                .condition
                .iter()
                .fold(outer.clone(), |it, condition| it.under(&condition.setting))
                .under(&part.setting);
            let need_under = |it: &Condition| setting.under(&it.setting).need_of_a_tracker();
            let lacks = |need: &str| format!("{need} needs a tracker, but the study's gaze is the pointer");
            let cause = match &part.design {
                Design::Block(_, conditions, parts) => {
                    conditions.iter().for_each(|it| self.check_against_gaze(parts, &setting.under(&it.setting), gaze));
                    continue;
                }
                Design::Staircase(_) if setting.config(0).is_ok_and(|it| !it.switches().gaze) => {
                    "a staircase needs a mode with gaze".into()
                }
                _ if gaze != GazeKind::Pointer => continue,
                Design::Calibration(_) => lacks("a calibration"),
                Design::Staircase(_) => lacks("a staircase"),
                Design::Pairs(_, conditions) if let Some(need) = conditions.iter().find_map(need_under) => lacks(need),
                Design::Practice(_) | Design::Runs(_) if let Some(need) = setting.need_of_a_tracker() => lacks(need),
                _ => continue,
            };
            self.faults.push(self.file.fault_at(part.offset, cause));
        }
    }

    fn keys<T: Keys>(&self, table: &mut Node) -> Result<T, Fault> {
        let keys: T = self.file.decode(table)?;
        keys.check().map(|()| keys).map_err(|(key, cause)| self.file.fault_under(table, &key, cause))
    }

    fn setting(&mut self, table: Option<Node>) -> Setting {
        table.and_then(|table| self.keep(Setting::read::<S>(self.file, table))).unwrap_or_default()
    }

    fn define_conditions(&mut self, table: Node) -> Result<(), Fault> {
        let not_a_table = self.fault(&table, "define each condition as a table, like [conditions.slow]");
        let DeValue::Table(table) = table.into_inner() else { return Err(not_a_table) };
        for (name, settings) in table {
            let offset = name.span().start;
            let name = name.into_inner().into_owned();
            let key = name.to_lowercase();
            let is_plain = (1..=40).contains(&name.chars().count()) && !name.contains('+');
            let condition = Condition { name, setting: self.setting(Some(settings)) };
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
        self.conditions.get(&name.trim().to_lowercase()).cloned().ok_or_else(|| {
            let known: Vec<_> = self.conditions.values().map(|condition| condition.name.as_str()).collect();
            self.fault(node, format!("there is no [conditions.{name}]; the file defines: {}", known.join(", ")))
        })
    }

    fn varied(&self, step: &mut Node, least: usize) -> Result<Vec<Condition>, Fault> {
        let mut list = take_key(step, "conditions").ok_or_else(|| self.fault(step, "missing field `conditions`"))?;
        let names: Vec<String> = self.file.decode(&mut list)?;
        let distinct: std::collections::BTreeSet<_> = names.iter().map(|name| name.trim().to_lowercase()).collect();
        if distinct.len() != names.len() || !(least..=CONDITIONS_MAX).contains(&names.len()) {
            return Err(self.fault(&list, format!("list {least} to {CONDITIONS_MAX} conditions, each once")));
        }
        names.iter().map(|name| self.condition(name, &list)).collect()
    }

    fn parts(&mut self, owner: &mut Node, depth: usize) -> Result<Vec<Part>, Fault> {
        let header = format!("[[{}]]", vec!["steps"; depth + 1].join("."));
        let steps = match take_key(owner, "steps").map(Node::into_inner) {
            _ if depth > DEPTH_MAX => return Err(self.fault(owner, format!("blocks nest at most {DEPTH_MAX} deep"))),
            Some(DeValue::Array(steps)) if (1..=STEPS_MAX).contains(&steps.len()) => steps,
            _ => return Err(self.fault(owner, format!("expected 1 to {STEPS_MAX} steps, each under {header}"))),
        };
        let mut parts = Vec::new();
        for step in steps {
            if self.faults.len() < MISTAKES_MAX {
                let part = self.part(step, depth);
                parts.extend(self.keep(part));
            }
        }
        Ok(parts)
    }

    fn part(&mut self, mut step: Node, depth: usize) -> Result<Part, Fault> {
        let mut kind = take_key(&mut step, "kind").ok_or_else(|| self.fault(&step, "missing field `kind`"))?;
        let setting = self.setting(take_key(&mut step, "settings"));
        let named = |mut name: Node| self.condition(&self.file.decode::<String>(&mut name)?, &name);
        let condition = take_key(&mut step, "condition").map(named).transpose()?;
        let design = match self.file.decode(&mut kind)? {
            Kind::Instructions => Design::Instructions(self.keys(&mut step)?),
            Kind::Questionnaire => Design::Questionnaire(self.questionnaire(&mut step)?),
            Kind::Calibration => Design::Calibration(self.keys(&mut step)?),
            Kind::Practice => Design::Practice(self.keys(&mut step)?),
            Kind::Runs => Design::Runs(self.keys(&mut step)?),
            Kind::Staircase => Design::Staircase(self.keys(&mut step)?),
            Kind::Rest => Design::Rest(self.keys(&mut step)?),
            Kind::Pairs => {
                let conditions = self.varied(&mut step, 2)?;
                Design::Pairs(self.keys(&mut step)?, conditions)
            }
            Kind::Block => {
                let parts = self.parts(&mut step, depth + 1)?;
                let conditions = self.varied(&mut step, 1)?;
                Design::Block(self.keys(&mut step)?, conditions, parts)
            }
        };
        Ok(Part { offset: step.span().start, condition, setting, design })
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
                Questionnaire::of_file(&found.map_err(|fault| self.fault(&name, fault))?)?
            }
        };
        let Some(blank) = questionnaire.items.iter().position(|item| item.text.trim().is_empty()) else {
            return Ok(questionnaire);
        };
        let cure = "add it to your own file (`study copy` writes one), or ask on paper and use `study score`";
        Err(self.fault(step, format!("item {} of {} has no wording; {cure}", blank + 1, questionnaire.name)))
    }
}
