//! Public keys and signatures. Verifying is slow, so it happens only on demand.

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PublicKey {
    /// A SEC1 point.
    P256(Vec<u8>),
    /// A SEC1 point.
    P384(Vec<u8>),
    /// A PKCS#1 `RSAPublicKey`.
    Rsa(Vec<u8>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SignatureAlgorithm {
    EcdsaSha256,
    EcdsaSha384,
    EcdsaSha512,
    RsaSha256,
    RsaSha384,
    RsaSha512,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Signature {
    pub algorithm: SignatureAlgorithm,
    /// The encoded bytes that were signed.
    pub message: Vec<u8>,
    pub value: Vec<u8>,
}
