//! From buttons, sticks and the eyes to aim and fire, or to steps through a menu.

mod devices;
mod double_press;
mod eyes;
mod menu;
mod run;

use zr_platform::InputEvent;

pub use self::devices::Devices;
use self::double_press::DoublePress;
pub use self::eyes::{GazePad, PauseKey, glances};
use self::menu::MenuControls;
pub use self::run::RunControls;
use crate::ui::MenuInput;

#[derive(Default)]
pub struct Controls {
    pub devices: Devices,
    pub run: RunControls,
    pub double_press: DoublePress,
    menu: MenuControls,
}

impl Controls {
    /// Call it for every event, before the event is given to a menu or a run.
    pub fn note(&mut self, event: InputEvent, now_s: f64) {
        self.devices.note(event, now_s);
        if event == InputEvent::PadDisconnected {
            self.run.give_aim_to_pointer();
        }
    }

    pub fn queue_for_menu(&mut self, event: InputEvent) {
        self.menu.queue(event, &self.devices);
    }

    /// Call it once a frame while a menu is up.
    pub fn menu_input(&mut self, now_s: f64) -> MenuInput {
        self.double_press.filter(self.menu.next(&self.devices, now_s))
    }

    pub fn has_menu_input(&self) -> bool {
        self.menu.has_presses()
    }

    /// Presses that no menu has taken must not work the next one that opens.
    pub fn discard_menu_input(&mut self) {
        self.menu.discard_presses();
    }
}
