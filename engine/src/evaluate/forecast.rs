//! Telling from a sample that the remaining requests of a Report cannot fit, so that it is given up early.

const MOST_SAMPLES: usize = 64;
/// The sample is admitted twice, so it is at most this part of the requests.
const SAMPLED_SHARE: usize = 8;
/// Steps of this length spread evenly, and fall in with no period that a dump may have.
const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;
/// By how many standard errors the estimate must be past the room.
const MARGIN: f64 = 3.0;

/// Whether `count` amounts surely come to more than `room`. `measure` gives one by its index, or ends the forecast.
pub fn exceeds(count: usize, room: u64, measure: impl Fn(usize) -> Option<u64>) -> bool {
    let (mut sum, mut squares) = (0.0, 0.0);
    for taken in 1..=MOST_SAMPLES.min(count / SAMPLED_SHARE) {
        let index = ((taken as f64 * GOLDEN_RATIO).fract() * count as f64) as usize;
        let Some(amount) = measure(index).map(|amount| amount as f64) else { return false };
        (sum, squares) = (sum + amount, squares + amount * amount);
        // One amount of 0 is counted in, since a few that are alike prove little.
        let size = (taken + 1) as f64;
        let mean = sum / size;
        let error = ((squares / size - mean * mean).max(0.0) / (size - 1.0)).sqrt();
        if (mean - MARGIN * error) * count as f64 > room as f64 {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    type Dump = fn(usize) -> u64;

    const COUNT: usize = 6000;
    const DUMPS: [Dump; 6] = [
        |_| 10,
        |index| if index < 200 { 100 } else { 10 },
        |index| if index < 3000 { 1 } else { 10 },
        |index| if index % 2 == 0 { 10 } else { 1 },
        |index| if index % 3 == 0 { 1 } else { 10 },
        |index| if index == 3708 { 10_000 } else { 10 },
    ];

    fn is_refused(dump: Dump, percent: u64) -> bool {
        exceeds(COUNT, (0..COUNT).map(dump).sum::<u64>() * percent / 100, |index| Some(dump(index)))
    }

    #[test]
    fn what_just_fits_is_not_refused_in_any_order() {
        assert_eq!(DUMPS.map(|dump| is_refused(dump, 100)), [false; 6]);
    }

    #[test]
    fn what_is_well_past_the_room_is_refused_though_some_of_it_is_cheap() {
        assert_eq!(DUMPS.map(|dump| is_refused(dump, 50))[..5], [true; 5]);
        assert!(is_refused(DUMPS[0], 90));
    }
}
