use std::io::{self, Read};

use super::*;
use crate::evidence::SourceUse;
use crate::ingest::{Entry, Joined, group_parts, limits};

const FILES: [(&str, &str); 2] = [(CSR_PATH, CSR), (MACHINE_PATH, MACHINE)];

fn zip(files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, data) in files {
        writer.start_file(*path, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(data.as_ref()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn stream(path: &str, input: impl Read) -> Loaded {
    let mut reading = Reading::default();
    Unpacker::default().unpack_stream(path, input, &mut |entry| reading.append(read(entry)));
    Loaded::of(reading)
}

#[track_caller]
fn assert_whole(evidence: &Loaded) {
    assert_eq!((evidence.csrs.len(), evidence.machines.len(), &evidence.problems), (1, 1, &vec![]));
}

#[test]
fn archives_are_told_by_content_and_may_nest() {
    let nested = zip(&[("a/inner.tar", gzip(tar(&[("deeper.bin", zip(&FILES))])))]);
    for archive in [tar(&FILES), gzip(tar(&FILES)), zip(&FILES), nested] {
        assert_whole(&load(&[("dump.txt", &archive)]));
        assert_whole(&stream("-", archive.as_slice()));
    }
}

#[test]
fn an_entry_is_named_after_the_archives_around_it() {
    let evidence = load(&[("a.zip", zip(&[("b.tgz", gzip(tar(&[("./c.yaml", CSR)])))]))]);
    assert_eq!(evidence.csrs[0].origin, Origin { source: "a.zip/b.tgz/c.yaml".into(), line: 6 });
}

#[test]
fn every_member_stream_and_frame_is_read() {
    let (first, second) = TABLE.split_at(TABLE.find("csr-bbbbb").unwrap());
    let padded_gzip = [gzip(first), gzip(second), vec![0; 700]].concat();
    let skippable_frame = [0x50, 0x2a, 0x4d, 0x18, 2, 0, 0, 0, 9, 9];
    let zstd = fixture!("csr-table-in-halves.zst");
    let with_skippable = [&skippable_frame[..], zstd, &skippable_frame].concat();
    let (xz, bzip2) = (fixture!("csr-table-in-halves.xz"), fixture!("csr-table-in-halves.bz2"));
    for data in [&padded_gzip[..], zstd, &with_skippable, xz, bzip2] {
        let evidence = paste(data);
        assert_eq!((csrs(&evidence), evidence.problems), (csrs(&paste(TABLE)), vec![]));
    }
}

#[test]
fn a_wrong_checksum_is_reported() {
    let mut zstd = fixture!("csr-table-in-halves.zst").to_vec();
    *zstd.last_mut().unwrap() ^= 1;
    assert_problem(&paste(zstd), "checksum");

    let mut archive = gzip(tar(&FILES));
    let checksum = archive.len() - 8;
    archive[checksum] ^= 1;
    assert_problem(&paste(archive), "damaged");
}

#[test]
fn concatenated_tars_are_all_read() {
    assert_whole(&paste([gzip(tar(&FILES[..1])), gzip(tar(&FILES[1..]))].concat()));
}

#[test]
fn an_archive_that_is_cut_anywhere_says_so_and_lists_nothing() {
    let plain = tar(&FILES);
    let without_end_mark = plain.len() - 1024;
    for (archive, last) in
        [(plain, without_end_mark), (gzip(tar(&FILES)), usize::MAX), (zip(&FILES), usize::MAX)]
    {
        for length in (512..archive.len().min(last)).step_by(64).chain([last.min(archive.len() - 30)]) {
            let evidence = paste(&archive[..length]);
            assert_problem(&evidence, "cut off");
            assert!(!is_listed(&evidence, Topic::Csrs), "{length}");
        }
        assert_eq!(paste(&archive[..last.min(archive.len() - 30)]).csrs.len(), 1);
    }
}

#[test]
fn a_cut_log_gives_its_whole_lines() {
    let compressed = gzip(LOG);
    let evidence = paste(&compressed[..compressed.len() - 20]);
    assert_eq!(messages(&evidence), messages(&paste(LOG))[..3]);
    assert_problem(&evidence, "Only its start was read");
}

#[test]
fn litter_and_binary_files_are_skipped_quietly() {
    let files =
        [("__MACOSX/mg/x.yaml", "\0\u{5}"), ("mg/._csr.yaml", "\0\u{5}"), ("a.png", "\0\0\0\0"), ("b", "")];
    let evidence = paste(zip(&files));
    assert!(evidence.sources.iter().all(|source| source.used == SourceUse::Skipped));
    assert_eq!((evidence.sources.len(), evidence.problems), (4, vec![]));
}

#[test]
fn backslashes_in_a_zip_separate_folders() {
    assert!(is_listed(&paste(zip(&[(CSR_PATH.replace('/', "\\").as_str(), CSR)])), Topic::Csrs));
}

#[test]
fn zip_entries_that_cannot_be_read_are_one_problem_and_cost_no_other() {
    let archive = zip(&[("a.yaml", CSR), ("b.yaml", MACHINE)]);
    let index = memchr::memmem::find(&archive, b"PK\x01\x02").unwrap();
    let (flags, method, name) = (index + 8, index + 10, index + 46);
    for (at, byte, cause) in
        [(flags, 1, "encrypted"), (method, 9, "other than deflate"), (name, b'b', "same name")]
    {
        let mut altered = archive.clone();
        altered[at] = byte;
        let evidence = paste(altered);
        assert_problem(&evidence, cause);
        assert_eq!((evidence.problems.len(), evidence.machines.len()), (1, 1));
    }
    assert_problem(&paste([b"PK\x07\x08", archive.as_slice()].concat()), "spanned zip");
}

#[test]
fn a_link_in_place_of_an_object_is_not_dropped_silently() {
    let mut builder = tar::Builder::new(Vec::new());
    for path in [MACHINE_PATH, "etc/localtime", "sosreport-a/sos_commands/logs/journalctl_--no-pager"] {
        let mut header = tar::Header::new_gnu();
        header.set_entry_type(tar::EntryType::Link);
        header.set_size(0);
        builder.append_link(&mut header, path, "elsewhere").unwrap();
    }
    let evidence = paste(builder.into_inner().unwrap());
    assert_problem(&evidence, "links");
    assert!(evidence.problems.len() == 1 && !is_listed(&evidence, Topic::Machines));
}

#[test]
fn a_window_that_is_too_large_is_named_and_inner_layers_get_less() {
    let zstd = |window_log: u8| {
        let last_raw_block = (CSR.len() as u32) << 3 | 1;
        let header = [0x28, 0xb5, 0x2f, 0xfd, 0, (window_log - 10) << 3];
        [&header[..], &last_raw_block.to_le_bytes()[..3], CSR.as_bytes()].concat()
    };
    assert_eq!(paste(zstd(28)).csrs.len(), 1);
    assert_problem(&paste(zstd(29)), "limit for xz and zstd");
    assert_problem(&paste(gzip(gzip(zstd(28)))), "limit for xz and zstd");

    // The block header follows the stream's, and ends in its own checksum.
    let mut xz = fixture!("csr-table-in-halves.xz").to_vec();
    let end = 12 + 4 * usize::from(xz[12]);
    let dictionary = 12 + memchr::memmem::find(&xz[12..end], &[0x21, 1]).unwrap() + 2;
    xz[dictionary] = 36;
    let mut checksum = flate2::Crc::new();
    checksum.update(&xz[12..end]);
    xz[end..end + 4].copy_from_slice(&checksum.sum().to_le_bytes());
    assert_problem(&paste(xz), "limit for xz and zstd");
}

#[test]
fn a_name_that_is_not_utf8_is_no_obstacle() {
    let mut header = tar::Header::new_gnu();
    header.as_old_mut().name[..4].copy_from_slice(b"\xff\xfe/a");
    header.set_size(CSR.len() as u64);
    header.set_cksum();
    let mut builder = tar::Builder::new(Vec::new());
    builder.append(&header, CSR.as_bytes()).unwrap();
    assert_eq!(paste(builder.into_inner().unwrap()).csrs.len(), 1);
}

#[test]
fn reads_may_be_short() {
    struct Trickle<'a>(&'a [u8]);
    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            (&mut self.0).take(3).read(buffer)
        }
    }
    for archive in [tar(&FILES), gzip(tar(&FILES)), zip(&FILES)] {
        assert_whole(&stream("-", Trickle(&archive)));
    }
    for data in [&fixture!("csr-table-in-halves.xz")[..], fixture!("csr-table-in-halves.zst")] {
        assert_eq!(stream("-", Trickle(data)).csrs.len(), 2);
    }
}

#[test]
fn a_limit_is_named() {
    let deep = (0..=limits::ARCHIVE_DEPTH).fold(CSR.as_bytes().to_vec(), |data, _| gzip(data));
    assert_problem(&paste(deep), "limit for archive depth");

    let header = |path: &str, kind, size| {
        let mut header = tar::Header::new_gnu();
        header.set_path(path).unwrap();
        header.set_entry_type(kind);
        header.set_size(size);
        header.set_cksum();
        header.as_bytes().to_vec()
    };
    let endless_name = header("name", tar::EntryType::GNULongName, 1 << 32);
    assert_problem(&stream("-", endless_name.chain(io::repeat(b'a'))), "limit for tar headers");

    let huge = header("a.log", tar::EntryType::Regular, 1 << 32);
    assert_problem(&stream("-", huge.chain(io::repeat(b'a').take(8192))), "limit for one file");

    let bomb =
        [gzip(header("audit_logs/a", tar::EntryType::Regular, 1 << 32)), gzip(vec![0; 1 << 20]).repeat(600)];
    assert_problem(&paste(gzip(bomb.concat())), "limit for compression");
}

#[test]
fn what_is_not_text_is_called_what_it_is() {
    assert_problem(&paste(""), "empty");
    assert_problem(&paste([0; 100]), "binary");
    assert_problem(&paste(b"7z\xbc\xaf\x27\x1c"), "7z archives are not supported");
}

#[test]
fn parts_are_grouped_in_order() {
    let paths = [
        "a.tar.gz-01",
        "x.log.1",
        "a.tar.gz-00",
        "b.zip.part10",
        "b.zip.part2",
        "c.tgz.ab",
        "c.tgz.aa",
        "d.tar.gz",
        "d.tar.xz",
    ];
    let groups = group_parts(&paths);
    let groups: Vec<(&str, &[usize])> = groups.iter().map(|(name, parts)| (&**name, &**parts)).collect();
    let expected: [(&str, &[usize]); 6] = [
        ("a.tar.gz", &[2, 0]),
        ("x.log.1", &[1]),
        ("b.zip", &[4, 3]),
        ("c.tgz", &[6, 5]),
        ("d.tar.gz", &[7]),
        ("d.tar.xz", &[8]),
    ];
    assert_eq!(groups, expected);
}

#[test]
fn joined_parts_read_and_seek_as_one() {
    let archive = zip(&FILES);
    let parts = archive.chunks(100).flat_map(|part| [part, &[]]).map(Cursor::new).collect();
    let mut reading = Reading::default();
    Unpacker::default()
        .unpack("a.zip", Joined::new(parts).unwrap(), &mut |entry| reading.append(read(entry)));
    assert_whole(&Loaded::of(reading));
}

#[test]
fn an_entry_survives_the_trip_to_another_worker() {
    let mut entries = vec![Entry::unreadable("a", "gone")];
    Unpacker::default().unpack_stream("b", CSR.as_bytes(), &mut |entry| entries.push(entry));
    let sent = postcard::to_stdvec(&entries).unwrap();
    assert_eq!(postcard::from_bytes::<Vec<Entry>>(&sent).unwrap(), entries);
}

#[test]
fn skipped_files_beyond_the_index_are_counted_and_still_show_what_was_collected() {
    let total = crate::ingest::limits::LISTED_SKIPS + 50;
    let filler = (0..total).map(|at| format!("mg/namespaces/other/core/pod-{at}.yaml"));
    let paths: Vec<_> =
        filler.chain(["mg/namespaces/openshift-machine-api/core/events.yaml".to_owned()]).collect();
    let evidence = load(&[("mg.tar", tar(&paths.iter().map(|path| (&**path, "")).collect::<Vec<_>>()))]);
    assert_eq!(evidence.sources.len(), total - 50 + 2);
    assert_eq!(evidence.sources.iter().map(|source| source.files).sum::<usize>(), total + 1);
    assert!(is_listed(&evidence, Topic::Machines));
}

#[test]
fn a_long_loose_log_travels_packed_and_keeps_what_follows_it() {
    let text = format!("{LOG}{}{CSR}", format!("\t{}\n", "f".repeat(1000)).repeat(5000));
    let mut weight = 0;
    Unpacker::default().unpack_stream("notes", text.as_bytes(), &mut |entry| weight += entry.weight());
    assert!(weight < text.len() / 10);
    let (long, short) = (paste(text), paste(format!("{LOG}{CSR}")));
    assert_eq!((messages(&long), csrs(&long)), (messages(&short), csrs(&short)));
}

#[test]
fn a_loose_journal_that_is_cut_off_keeps_its_start() {
    let line = |number| {
        let header = "May 01 10:05:00 worker-1 kubenswrapper[7]: I0501 10:05:00.000100       7 csr.go:261]";
        format!("{header} certificate signing request csr-{number:05} is approved, waiting to be issued\n")
    };
    let packed = gzip((0..2000).map(line).collect::<String>());
    let evidence = load(&[("saved.gz", &packed[..packed.len() / 2])]);
    assert!(messages(&evidence)[0].contains("csr-00000"));
    assert_problem(&evidence, "Only its start was read");
}
