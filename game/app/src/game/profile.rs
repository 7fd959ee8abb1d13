//! The player's own files, as they were last read or written: settings, best scores, nights and the saved expedition.

use std::path::Path;

use zr_rules::{Summary, World};
use zr_webcam::GazeMap;

use crate::store::{NightKind, NightResult, Nights, SavedGame, Score, Scores, Settings, Store, WebcamCalibration};

pub struct Profile {
    pub scores: Scores,
    pub nights: Nights,
    pub saved_game: SavedGame,
    settings: Settings,
    store: Store,
}

impl Profile {
    pub fn open(mut store: Store) -> Self {
        Self { settings: store.load(), scores: store.load(), nights: store.load(), saved_game: store.load(), store }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.store.folder()
    }

    pub fn saved_settings(&self) -> &Settings {
        &self.settings
    }

    /// Writes only if they have changed.
    pub fn save_settings(&mut self, settings: &Settings) {
        if *settings != self.settings {
            self.store.save(settings);
            self.settings = settings.clone();
        }
    }

    pub fn save_game(&mut self, saved: SavedGame) {
        self.saved_game = saved;
        self.store.save(&saved);
    }

    pub fn load_webcam_map(&mut self) -> Option<GazeMap> {
        self.store.load::<WebcamCalibration>().map
    }

    /// `None` wipes the one that was saved.
    pub fn save_webcam_map(&mut self, map: Option<GazeMap>) {
        self.store.save(&WebcamCalibration::new(map));
    }

    /// Returns whether it is the best of its mode.
    pub fn add_score(&mut self, summary: Summary) -> bool {
        self.scores = self.store.reload().unwrap_or_else(|| self.scores.clone());
        let is_best = self.scores.add(Score::new(summary));
        self.store.save(&self.scores);
        is_best
    }

    pub fn add_night(&mut self, kind: NightKind, world: &World) -> NightResult {
        self.nights = self.store.reload().unwrap_or_else(|| self.nights.clone());
        let result = self.nights.add(kind, world);
        self.store.save(&self.nights);
        result
    }

    /// What went wrong with the files, for the player.
    pub fn take_messages(&mut self) -> Vec<String> {
        std::mem::take(&mut self.store.messages)
    }
}
