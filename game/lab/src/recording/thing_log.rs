//! Follows each thing from its spawn until it is gone, for `things.csv`.

use serde::{Deserialize, Serialize};
use zr_rules::{Event, Happening, ThingId, World};

use super::true_time::{SampleTimes, TrueClock};

pub(super) const COLUMNS: &str =
    "id,kind,lane,spawn_s,in_range_from_s,in_range_until_s,noticed,time_to_notice_s,added_delay_ms,paused,fate";

/// Its times are true ones.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ThingRow {
    pub(crate) id: u32,
    pub(crate) kind: String,
    pub(crate) lane: String,
    spawn_s: f64,
    pub(crate) in_range_from_s: Option<f64>,
    pub(crate) in_range_until_s: Option<f64>,
    pub(crate) noticed: u8,
    /// Until the eyes completed the dwell, whenever the game came to know of that.
    pub(crate) time_to_notice_s: Option<f64>,
    /// Of the sample that completed the dwell.
    pub(crate) added_delay_ms: Option<f64>,
    /// 1 if the run was paused while the thing was in range.
    pub(crate) paused: u8,
    pub(crate) fate: Option<String>,
}

#[derive(Default)]
pub(super) struct ThingLog {
    present: Vec<(ThingId, ThingRow)>,
    pub(super) finished: Vec<ThingRow>,
}

/// To a microsecond, as in the other tables.
pub(super) fn rounded(value: f64) -> f64 {
    (value * 1e6).round() / 1e6
}

/// As the event log spells it.
fn name(value: impl Serialize) -> String {
    serde_json::json!(value).as_str().unwrap_or_default().to_owned()
}

impl ThingLog {
    pub(super) fn get(&self, id: ThingId) -> Option<&ThingRow> {
        self.present.iter().find(|it| it.0 == id).map(|it| &it.1)
    }

    fn change(&mut self, id: ThingId, change: impl FnOnce(&mut ThingRow)) {
        if let Some((_, row)) = self.present.iter_mut().find(|it| it.0 == id) {
            change(row);
        }
    }

    /// `cause` is the gaze sample that the event came with, if it came with one.
    pub(super) fn listen(&mut self, event: Event, cause: Option<SampleTimes>, clock: &TrueClock) {
        match event.happening {
            Happening::Spawn { id, kind, lane, .. } | Happening::Arrival { id, kind, lane, .. } => {
                let spawn_s = rounded(clock.of_game_time(event.time_s));
                let row =
                    ThingRow { id: id.into(), kind: name(kind), lane: name(lane), spawn_s, ..ThingRow::default() };
                self.present.push((id, row));
            }
            Happening::Noticed { id } | Happening::NoticedAt { id, .. } => self.change(id, |row| {
                row.noticed = 1;
                // A pause gives the player time to look that the clock cannot count fairly.
                if let Some((cause, from_s)) = cause.zip(row.in_range_from_s).filter(|_| row.paused == 0) {
                    row.time_to_notice_s = Some(rounded(cause.taken_s - from_s));
                    row.added_delay_ms = Some(rounded(cause.added_delay_s * 1e3));
                }
            }),
            Happening::Killed { id } => self.change(id, |row| row.fate = Some("killed".into())),
            Happening::Caught { id } => self.change(id, |row| row.fate = Some("caught".into())),
            Happening::Spared { id } => self.change(id, |row| row.fate = Some("spared".into())),
            Happening::Avoided { id } => self.change(id, |row| row.fate = Some("avoided".into())),
            Happening::Crashed { id, .. } => self.change(id, |row| row.fate = Some("crashed".into())),
            Happening::Attacked { id, .. } => self.change(id, |row| row.fate = Some("attacked".into())),
            _ => {}
        }
    }

    pub(super) fn note_frame(&mut self, world: &World, clock: &TrueClock) {
        let now_s = rounded(clock.of_game_time(world.screen().time_s));
        for outline in world.screen().outlines.iter().filter(|outline| outline.in_range) {
            self.change(outline.id, |row| {
                row.in_range_from_s.get_or_insert(now_s);
                row.in_range_until_s = Some(now_s);
            });
        }
        self.finished.extend(self.present.extract_if(.., |it| world.thing(it.0).is_none()).map(|it| it.1));
    }

    pub(super) fn note_pause(&mut self, world: &World) {
        for outline in world.screen().outlines.iter().filter(|outline| outline.in_range) {
            self.change(outline.id, |row| row.paused = 1);
        }
    }

    pub(super) fn finish(&mut self) {
        self.finished.extend(self.present.drain(..).map(|it| it.1));
    }
}
