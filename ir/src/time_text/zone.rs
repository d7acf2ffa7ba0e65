//! The names of time zones.

use std::borrow::Cow;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::Name;

/// What `java.util.TimeZone` lists.
static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| include_str!("zones.txt").split_whitespace().collect());
static PLACES: LazyLock<FxHashMap<Name<'static>, u16>> =
    LazyLock::new(|| NAMES.iter().copied().map(Name::new).zip(0..).collect());

/// Where the list has this name, in any letter case.
fn place_of(name: &str) -> Option<u16> {
    let places: &FxHashMap<Name<'_>, u16> = &PLACES;
    places.get(&Name::new(name)).copied()
}

/// Java's abbreviations, each with the zone that it stands for.
pub const ABBREVIATIONS: &str = "ACT=Australia/Darwin,AET=Australia/Sydney,AGT=America/Argentina/Buenos_Aires,\
    ART=Africa/Cairo,AST=America/Anchorage,BET=America/Sao_Paulo,BST=Asia/Dhaka,CAT=Africa/Harare,CNT=America/St_Johns,\
    CST=America/Chicago,CTT=Asia/Shanghai,EAT=Africa/Addis_Ababa,ECT=Europe/Paris,EST=-05:00,HST=-10:00,\
    IET=America/Indiana/Indianapolis,IST=Asia/Kolkata,JST=Asia/Tokyo,MIT=Pacific/Apia,MST=-07:00,NET=Asia/Yerevan,\
    NST=Pacific/Auckland,PLT=Asia/Karachi,PNT=America/Phoenix,PRT=America/Puerto_Rico,PST=America/Los_Angeles,\
    SST=Pacific/Guadalcanal,VST=Asia/Ho_Chi_Minh";

/// The zone that a timestamp carries. The value is the same instant, whichever it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    /// None: it is a time on the wall clock, which stays as it is when the session's zone changes.
    Absent,
    Session,
    /// It may differ from row to row.
    Varying,
    /// Minutes east of Greenwich.
    Offset(i16),
    /// A place in the list of names.
    Region(u16),
}

impl Zone {
    /// `Varying` if the name is not known.
    pub fn named(name: &str) -> Zone {
        match super::fixed_offset(name) {
            Some(seconds) => Zone::Offset((seconds / 60) as i16),
            None => place_of(name).map_or(Zone::Varying, Zone::Region),
        }
    }

    pub fn name(self) -> Option<Cow<'static, str>> {
        match self {
            Zone::Absent | Zone::Session | Zone::Varying => None,
            Zone::Offset(0) => Some("UTC".into()),
            Zone::Offset(minutes) => {
                let (sign, minutes) = (if minutes < 0 { '-' } else { '+' }, minutes.abs());
                Some(format!("{sign}{:02}:{:02}", minutes / 60, minutes % 60).into())
            }
            Zone::Region(place) => NAMES.get(usize::from(place)).copied().map(Cow::from),
        }
    }

    /// The zone of values that come from either.
    pub fn or(self, other: Zone) -> Zone {
        match (self.is_foreign() || other.is_foreign(), self) {
            (true, _) if self != other => Zone::Varying,
            (_, Zone::Absent) => other,
            _ => self,
        }
    }

    /// Whether its clocks may differ from the session's.
    pub fn is_foreign(self) -> bool {
        !matches!(self, Zone::Absent | Zone::Session)
    }
}

/// Whether `java.util.TimeZone` knows the name. It takes any other for UTC.
pub fn is_java_zone(name: &str) -> bool {
    (name.starts_with("GMT") && super::fixed_offset(name).is_some())
        || place_of(name).is_some_and(|place| NAMES[usize::from(place)] == name)
}

/// The zone that one of Java's abbreviations stands for. Any other name is left as it is.
pub fn unabbreviated(name: &str) -> &str {
    let mut pairs = ABBREVIATIONS.split(',').filter_map(|pair| pair.split_once('='));
    pairs.find(|(short, _)| *short == name).map_or(name, |(_, long)| long)
}
