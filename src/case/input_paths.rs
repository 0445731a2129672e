//! Gives each input of a case a path of its own, since a citation finds its file by the path.

use std::collections::HashMap;

#[derive(Debug, Default)]
pub struct InputPaths {
    uses: HashMap<String, usize>,
}

impl InputPaths {
    /// The second `approver.log` becomes `(2)/approver.log`. The name is kept, as it says what a file is.
    pub fn claim(&mut self, path: &str) -> String {
        let mut claimed = path.to_owned();
        while self.uses.contains_key(&claimed) {
            let uses = self.uses.entry(path.to_owned()).or_default();
            *uses += 1;
            claimed = format!("({uses})/{path}");
        }
        self.uses.insert(claimed.clone(), 1);
        claimed
    }
}
