//! The menu's pages, and what a page can ask for.

use zr_gaze::EyeChoice;
use zr_lab::study::Reply;
use zr_rules::Mode;
use zr_rules::expedition::CameraKind;

use crate::store::NightKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Main,
    /// The modes other than night.
    Modes,
    Missions,
    Pause,
    GameOver,
    Scores,
    Settings,
    Display,
    Comfort,
    EyesOnly,
    Timing,
    Game,
    Controls,
    Head,
    Tracker,
    /// Asks, at the first start with no tracker, whether to look with the mouse or the webcam.
    WebcamOffer,
    Webcam,
    Expedition,
    ExpeditionControls,
}

impl Page {
    pub fn edits_settings(self) -> bool {
        !matches!(
            self,
            Self::Main
                | Self::Modes
                | Self::Missions
                | Self::Pause
                | Self::GameOver
                | Self::Scores
                | Self::Settings
                | Self::Webcam
        )
    }
}

/// Where a page leads.
pub enum Transition {
    Open(Page),
    OpenTraining,
    Back,
    Request(Request),
}

/// What a page asks of the game.
#[derive(Clone, Debug)]
pub enum Request {
    Start(Mode),
    StartNight(NightKind),
    /// Goes on with the saved expedition.
    ContinueExpedition,
    Resume,
    Restart,
    LeaveTutorial,
    /// Switches the gaze between the tracker and the pointer.
    SwitchGaze,
    /// Changes the camera of the expedition that is paused, and of later ones.
    SwitchCamera(CameraKind),
    /// Takes one of several devices that the source has found.
    ChooseDevice(String),
    OpenSetup(Task),
    BeginSetup,
    /// Opens it and begins at once, for a player who has just read its instructions.
    RepeatSetup(Task),
    /// Takes the gaze from this eye, and validates again.
    UseEye(EyeChoice),
    /// Goes from a check that has failed to a calibration.
    CalibrateInstead,
    Webcam(WebcamRequest),
    TrainCamera,
    DeleteCamera,
    Reply(Reply),
    EndPractice,
    MainMenu,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WebcamRequest {
    /// Opens the camera, now and whenever no tracker is found.
    Allow,
    /// Closes it, and it is not offered again.
    Decline,
    Download,
    NextCamera,
    /// Wipes the calibration.
    Forget,
}

/// What tracker set-up can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Calibrate { nine_points: bool },
    Validate,
    Corners,
    MovingTarget,
}
