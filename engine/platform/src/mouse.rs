//! Turns the raw motion that winit reports into steps of the mouse, each counted once.
//!
//! winit passes on two things that are not steps. X11 sends each step twice while the pointer is grabbed. A tablet, a
//! remote desktop or a virtual machine sends a position, on X11 and on Windows, with nothing to mark it as one.

use glam::Vec2;

/// Raw motion beyond this is a position in a device's own units. No hand moves a mouse so far in one report.
const STEP_MAX: f32 = 2000.0;
/// Raw motion within this is a step. Every stroke of a mouse starts with one.
const SMALL_STEP_MAX: f32 = 32.0;
/// The pointer's position may be rounded where the raw one is not.
const SAME_PLACE_PX: f32 = 1.5;

/// Each method returns the step that has become known, if there is one.
#[derive(Default)]
pub struct MouseSteps {
    /// The system sends each raw motion twice just now.
    pub comes_twice: bool,
    /// The first and the last pixel of the window, on the desktop.
    window: [Vec2; 2],
    /// Raw motion whose second copy is still to come.
    awaits_copy: Option<Vec2>,
    /// Raw motion that waits for the pointer's move, which tells whether it was a position.
    undecided: Option<Vec2>,
    /// In the window.
    pointer_px: Option<Vec2>,
    is_absolute: bool,
}

impl MouseSteps {
    pub fn set_window(&mut self, position: [i32; 2], size_px: [u32; 2]) {
        let first = Vec2::from(position.map(|side| side as f32));
        self.window = [first, first + Vec2::from(size_px.map(|side| side.saturating_sub(1) as f32))];
    }

    /// Whether the device in use reports positions. Its steps are then the pointer's, which must be free to move.
    pub fn is_absolute(&self) -> bool {
        self.is_absolute
    }

    pub fn raw_motion(&mut self, raw: Vec2) -> Option<Vec2> {
        if self.awaits_copy.take() == Some(raw) {
            return None;
        }
        self.awaits_copy = self.comes_twice.then_some(raw);
        let earlier = self.flush();
        self.undecided = Some(raw);
        earlier
    }

    /// Takes the pointer's place in the window, or `None` once it has left.
    pub fn pointer_moved(&mut self, to_px: Option<Vec2>) -> Option<Vec2> {
        let from_px = std::mem::replace(&mut self.pointer_px, to_px);
        self.flush().or_else(|| Some(to_px? - from_px?).filter(|_| self.is_absolute))
    }

    /// Call it before other input is passed on, and before a frame, so that no step is held back.
    pub fn flush(&mut self) -> Option<Vec2> {
        let raw = self.undecided.take()?;
        let could_be_position = raw.min_element() >= 0.0 && raw.max_element() > SMALL_STEP_MAX;
        self.is_absolute =
            could_be_position && (self.is_absolute || raw.max_element() > STEP_MAX || self.pointer_is_at(raw));
        (!self.is_absolute).then_some(raw)
    }

    /// A confined pointer stops at the window's edge.
    fn pointer_is_at(&self, desktop_px: Vec2) -> bool {
        let [first, last] = self.window;
        let confined_px = desktop_px.clamp(first, last) - first;
        self.pointer_px.is_some_and(|pointer_px| pointer_px.abs_diff_eq(confined_px, SAME_PLACE_PX))
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    fn mouse(comes_twice: bool) -> MouseSteps {
        let mut mouse = MouseSteps { comes_twice, ..MouseSteps::default() };
        mouse.set_window([100, 50], [640, 360]);
        mouse.pointer_moved(Some(vec2(300.0, 200.0)));
        mouse
    }

    /// The sum of the steps, from reports of raw motion and of where the pointer then is.
    fn travel(mouse: &mut MouseSteps, reports: &[([f32; 2], [f32; 2])]) -> Vec2 {
        let mut steps = Vec::new();
        for &(raw, pointer_px) in reports {
            for _ in 0..=usize::from(mouse.comes_twice) {
                steps.extend(mouse.raw_motion(raw.into()));
            }
            steps.extend(mouse.pointer_moved(Some(pointer_px.into())));
        }
        steps.into_iter().chain(mouse.flush()).sum()
    }

    #[test]
    fn equal_steps_and_fast_ones_count_once_whether_or_not_they_come_twice() {
        let reports = [([10.0, 0.0], [310.0, 200.0]), ([10.0, 0.0], [320.0, 200.0]), ([900.0, 40.0], [639.0, 240.0])];
        for comes_twice in [false, true] {
            assert_eq!(travel(&mut mouse(comes_twice), &reports), vec2(920.0, 40.0));
        }
    }

    #[test]
    fn a_step_counts_although_the_pointer_cannot_move() {
        let mut mouse = mouse(false);
        assert_eq!(mouse.raw_motion(vec2(50.0, 0.0)), None);
        assert_eq!(mouse.raw_motion(vec2(60.0, 0.0)), Some(vec2(50.0, 0.0)));
        assert_eq!(mouse.flush(), Some(vec2(60.0, 0.0)));
        assert_eq!(mouse.flush(), None);
    }

    #[test]
    fn positions_in_pixels_or_in_a_tablets_units_count_as_far_as_the_pointer_moves() {
        let remote = [([410.0, 250.0], [310.0, 200.0]), ([900.0, 255.0], [639.0, 205.0])];
        assert_eq!(travel(&mut mouse(true), &remote), vec2(339.0, 5.0));
        let tablet = [([14000.0, 15000.0], [310.0, 200.0]), ([1500.0, 1500.0], [0.0, 0.0])];
        assert_eq!(travel(&mut mouse(true), &tablet), vec2(-300.0, -200.0));
    }

    #[test]
    fn a_mouse_takes_over_from_a_tablet() {
        let mut mouse = mouse(false);
        travel(&mut mouse, &[([14000.0, 15000.0], [310.0, 200.0])]);
        let stroke = [([2.0, 1.0], [311.0, 200.0]), ([80.0, 0.0], [500.0, 200.0])];
        assert_eq!(travel(&mut mouse, &stroke), vec2(82.0, 1.0));
    }
}
