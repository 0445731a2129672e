//! The words of an `oc` or `kubectl` command line.

const FLAGS_WITH_VALUE: [&str; 13] = [
    "-c",
    "--container",
    "--context",
    "--kubeconfig",
    "-n",
    "--namespace",
    "-o",
    "--output",
    "--since",
    "--sort-by",
    "--tail",
    "-u",
    "--unit",
];

/// The words that are neither flags nor their values.
pub fn arguments<'a>(words: impl Iterator<Item = &'a str>) -> impl Iterator<Item = &'a str> {
    let mut is_value = false;
    words.filter(move |word| {
        !std::mem::replace(&mut is_value, FLAGS_WITH_VALUE.contains(word)) && !word.starts_with('-')
    })
}
