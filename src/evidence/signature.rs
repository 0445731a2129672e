//! Public keys and signatures. Verifying is slow, so it happens only on demand.

use p256::ecdsa::signature::hazmat::PrehashVerifier;
use rsa::pkcs1::DecodeRsaPublicKey;
use sha2::{Digest, Sha256, Sha384, Sha512};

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

impl Signature {
    pub fn is_by(&self, key: &PublicKey) -> bool {
        self.verify(key).is_some()
    }

    fn verify(&self, key: &PublicKey) -> Option<()> {
        use SignatureAlgorithm::{EcdsaSha256, EcdsaSha384, EcdsaSha512, RsaSha256, RsaSha384, RsaSha512};
        let hash = match self.algorithm {
            EcdsaSha256 | RsaSha256 => Sha256::digest(&self.message).to_vec(),
            EcdsaSha384 | RsaSha384 => Sha384::digest(&self.message).to_vec(),
            EcdsaSha512 | RsaSha512 => Sha512::digest(&self.message).to_vec(),
        };
        let rsa = |der: &[u8]| rsa::PublicKey::from_pkcs1_der(der).ok();
        match (key, self.algorithm) {
            (PublicKey::P256(point), EcdsaSha256 | EcdsaSha384 | EcdsaSha512) => {
                let signature = p256::ecdsa::Signature::from_der(&self.value).ok()?;
                p256::ecdsa::VerifyingKey::from_sec1_bytes(point).ok()?.verify_prehash(&hash, &signature).ok()
            }
            (PublicKey::P384(point), EcdsaSha256 | EcdsaSha384 | EcdsaSha512) => {
                let signature = p384::ecdsa::Signature::from_der(&self.value).ok()?;
                p384::ecdsa::VerifyingKey::from_sec1_bytes(point).ok()?.verify_prehash(&hash, &signature).ok()
            }
            (PublicKey::Rsa(der), RsaSha256) => {
                rsa(der)?.pkcs1v15_verify_prehash::<Sha256>(&hash, &self.value).ok()
            }
            (PublicKey::Rsa(der), RsaSha384) => {
                rsa(der)?.pkcs1v15_verify_prehash::<Sha384>(&hash, &self.value).ok()
            }
            (PublicKey::Rsa(der), RsaSha512) => {
                rsa(der)?.pkcs1v15_verify_prehash::<Sha512>(&hash, &self.value).ok()
            }
            _ => None,
        }
    }
}
