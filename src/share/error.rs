//! Why a link cannot be opened, or a share cannot be offered.

#[derive(Debug, thiserror::Error, PartialEq, Eq)]
pub enum LinkError {
    #[error("this is not a csrlens link or case file")]
    NotALink,
    #[error("the link is cut off: it was shortened on its way, so ask for it again, or for the case file")]
    CutOff,
    #[error("the link is damaged: it was changed on its way, so ask for it again, or for the case file")]
    Damaged,
    #[error("the link is too large: it holds more than csrlens will open")]
    Oversized,
    #[error("the link was made by a newer csrlens (format {0}); open it with the latest version")]
    Newer(u32),
    #[error("the link holds evidence that only a newer csrlens knows; open it with the latest version")]
    UnknownEvidence,
    #[error("its pseudonyms would be taken for those of the other link; open one redacted link at a time")]
    SecondRedacted,
}

impl From<postcard::Error> for LinkError {
    fn from(error: postcard::Error) -> Self {
        // That is how serde reports a variant past the last that it knows.
        if error == postcard::Error::SerdeDeCustom { Self::UnknownEvidence } else { Self::Damaged }
    }
}

#[derive(Debug, thiserror::Error, PartialEq, Eq)]
pub enum ShareError {
    #[error(
        "the shared copy would give another answer for {0}, so it is not offered; share more of the case, or keep the names"
    )]
    AnswerDiffers(String),
    #[error("the input holds only certificates, which a share leaves out; send their files")]
    OnlyCertificates,
    #[error("this part of the case holds nothing that could be opened; share everything")]
    Empty,
    #[error("an original name or address would remain in the shared copy, so it is not offered")]
    NameRemains,
    #[error("the shared copy cannot be opened again: {0}")]
    Unreadable(#[from] LinkError),
}
