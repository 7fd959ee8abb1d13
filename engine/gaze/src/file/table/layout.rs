//! The kinds of table, which are told apart by their column names.

use super::cells::Cells;
use super::header::Header;
use super::{eyetribe, fractions, pro_lab};
use crate::file::row::Row;

pub(super) enum Layout {
    Fractions(fractions::Columns),
    EyeTribe(eyetribe::Log),
    ProLab(pro_lab::Export),
}

impl Layout {
    /// Gives `None` for a row that is no header of gaze, and an error for one that is but cannot be used.
    pub(super) fn find(header: &Header, vendor_only: bool) -> Result<Option<Self>, String> {
        if let Some(columns) = fractions::Columns::find(header, vendor_only)? {
            Ok(Some(Self::Fractions(columns)))
        } else if vendor_only {
            Ok(None)
        } else if let Some(log) = eyetribe::Log::find(header) {
            Ok(Some(Self::EyeTribe(log)))
        } else {
            Ok(pro_lab::Export::find(header)?.map(Self::ProLab))
        }
    }

    /// How many of the time column's units make a second, if that is known.
    pub(super) fn per_second(&self) -> Option<f64> {
        match self {
            Self::Fractions(columns) => Some(columns.per_second),
            Self::EyeTribe(log) => Some(log.per_second),
            Self::ProLab(export) => export.per_second,
        }
    }

    /// Gives `None` for a message or an event. The row's time is still in the column's unit, and it has no line yet.
    pub(super) fn row(&mut self, cells: Cells) -> Result<Option<Row>, String> {
        match self {
            Self::Fractions(columns) => columns.row(cells).map(Some),
            Self::EyeTribe(log) => log.row(cells),
            Self::ProLab(export) => export.row(cells),
        }
    }
}
