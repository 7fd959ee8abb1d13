//! The cost of one sample at each stage of the gaze thread.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use zr_gaze::{Filter, Geometry, RawSample, Sample, SimulatedEyes, internals};

const RECORD: &str = concat!(
    r#"<REC CNT="219240" TIME="3600.01642" TIME_TICK="36000164204" "#,
    r#"LPOGX="0.48213" LPOGY="0.51877" LPOGV="1" RPOGX="0.49102" RPOGY="0.52240" RPOGV="1" "#,
    "BPOGX=\"0.48658\" BPOGY=\"0.52059\" BPOGV=\"1\" />\r\n",
);

fn stages(criterion: &mut Criterion) {
    let mut scan = internals::scanner();
    assert_eq!(scan(RECORD.as_bytes()), 1);
    criterion.bench_function("scanner", |bencher| bencher.iter(|| scan(black_box(RECORD.as_bytes()))));

    let mut eyes = SimulatedEyes::new(1);
    let mut filter = Filter::new(Geometry::default());
    let mut time_s = 0.0;
    criterion.bench_function("filter", |bencher| {
        bencher.iter(|| {
            time_s += 1.0 / 60.0;
            let point = eyes.gaze_at(time_s);
            filter.push(RawSample { time_s, point: point.unwrap_or_default(), valid: point.is_some() })
        })
    });

    let mut hand_off = internals::hand_off();
    criterion.bench_function("hand-off", |bencher| bencher.iter(|| hand_off(black_box(Sample::default()))));
}

criterion_group!(benches, stages);
criterion_main!(benches);
