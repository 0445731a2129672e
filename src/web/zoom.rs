//! The part of a timeline that is in view.

const NARROWEST: f64 = 1.0 / 65_536.0;

/// A window onto 0..1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zoom {
    pub from: f64,
    pub width: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ZoomChange {
    /// Magnifies `by` so many times, holding still what lies at `around`, a share of the window.
    Magnify {
        by: f64,
        around: f64,
    },
    /// Moves later by a share of the window.
    Pan(f64),
    Reset,
}

impl Default for Zoom {
    fn default() -> Self {
        Self { from: 0.0, width: 1.0 }
    }
}

impl Zoom {
    pub fn changed(self, change: ZoomChange) -> Self {
        let (from, width) = match change {
            ZoomChange::Magnify { by, around } => {
                let width = (self.width / by).clamp(NARROWEST, 1.0);
                (self.from + around * (self.width - width), width)
            }
            ZoomChange::Pan(share) => (self.from + share * self.width, self.width),
            ZoomChange::Reset => (0.0, 1.0),
        };
        Self { from: from.min(1.0 - width).max(0.0), width }
    }

    /// Where a position falls in the window: outside 0..1 when it is out of view.
    pub fn share(self, position: f64) -> f64 {
        (position - self.from) / self.width
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn magnifying_holds_its_anchor_still() {
        let zoom = Zoom::default().changed(ZoomChange::Magnify { by: 4.0, around: 0.75 });
        assert_eq!((zoom.width, zoom.share(0.75)), (0.25, 0.75));
    }

    #[test]
    fn the_window_never_leaves_the_timeline() {
        let zoom = Zoom { from: 0.25, width: 0.5 };
        assert_eq!(zoom.changed(ZoomChange::Pan(9.0)).from, 0.5);
        assert_eq!(zoom.changed(ZoomChange::Pan(-9.0)).from, 0.0);
        assert_eq!(zoom.changed(ZoomChange::Magnify { by: 0.1, around: 0.0 }), Zoom::default());
    }
}
