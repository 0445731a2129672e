use fastrand::Rng;

use super::*;

const SAMPLES: [&str; 8] = [CSR, CSR_LIST, DESCRIPTION, LOG, MACHINE, PEM, PRINTOUT, TABLE];

#[test]
fn spliced_and_corrupted_text_never_panics_and_cites_real_lines() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..1000 {
        let mut data = Vec::new();
        for _ in 0..rng.usize(1..5) {
            let sample = rng.choice(SAMPLES).unwrap().as_bytes();
            let start = rng.usize(..sample.len()) * rng.usize(0..2);
            data.extend(&sample[start..rng.usize(start..=sample.len())]);
            data.extend(
                rng.choice(["", "\n", " ", "é", "```", "kind: Secret", "$ oc get csr "]).unwrap().bytes(),
            );
        }
        for _ in 0..rng.usize(..3).min(data.len()) {
            let at = rng.usize(..data.len());
            data[at] = rng.u8(32..);
        }
        let lines = data.split(|byte| *byte == b'\n').count() as u32;
        assert!(paste(&data).csrs.iter().all(|csr| (1..=lines).contains(&csr.origin.line)));
    }
}

#[test]
fn a_corrupted_archive_is_either_reported_or_read_in_full() {
    let archive = gzip(tar(&[(CSR_PATH, CSR), (MACHINE_PATH, MACHINE)]));
    let mut rng = Rng::with_seed(2);
    for _ in 0..300 {
        let mut damaged = archive.clone();
        damaged[rng.usize(2..archive.len())] ^= 1 << rng.u8(..8);
        let evidence = paste(damaged);
        assert!(!evidence.problems.is_empty() || csrs(&evidence) == csrs(&paste(CSR)));
    }
}

#[test]
fn cutting_a_paste_between_lines_never_invents_a_value() {
    for text in [CSR, CSR_LIST, TABLE, DESCRIPTION] {
        let whole = csrs(&paste(text));
        for (end, _) in text.match_indices('\n') {
            for (part, whole) in csrs(&paste(text.split_at(end).0)).iter().zip(&whole) {
                assert_eq!(part.name, whole.name);
                assert!(part.groups.is_none() || part.groups == whole.groups, "{part:?}");
                assert!(part.usages.is_none() || part.usages == whole.usages, "{part:?}");
                assert!(part.requester.is_none() || part.requester == whole.requester, "{part:?}");
                assert!(part.status.is_none() || part.status == whole.status, "{part:?}");
            }
        }
    }
}

#[test]
fn the_order_of_files_does_not_matter() {
    let mut files =
        [(CSR_PATH, CSR), (MACHINE_PATH, MACHINE), ("a", TABLE), ("b", LOG), ("c", DESCRIPTION), ("d", "")];
    let expected = load(&files);
    let mut rng = Rng::with_seed(3);
    for _ in 0..20 {
        rng.shuffle(&mut files);
        assert_eq!(load(&files), expected);
    }
}
