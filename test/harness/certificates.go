package harness

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// CA is a throwaway certificate authority.
type CA struct {
	File string // its certificate, in PEM
	Pool *x509.CertPool

	cert *x509.Certificate
	key  *ecdsa.PrivateKey
}

// Certificate is a key pair that serves both a server and a client.
type Certificate struct {
	TLS               tls.Certificate
	Dir               string // holds ca.crt, tls.crt and tls.key, like a mounted TLS Secret
	CertFile, KeyFile string
}

// NewCA makes a certificate authority that lasts as long as the test.
func NewCA(tb testing.TB) *CA {
	tb.Helper()
	return newCA(tb, tb.TempDir())
}

func newCA(tb testing.TB, dir string) *CA {
	tb.Helper()
	ca := &CA{File: filepath.Join(dir, "ca.crt"), Pool: x509.NewCertPool(), key: newKey(tb)}
	ca.cert = &x509.Certificate{
		Subject: pkix.Name{CommonName: "Vitals test CA " + rand.Text()},
		IsCA:    true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign,
	}
	ca.cert = ca.sign(tb, ca.cert, ca.key)
	ca.Pool.AddCert(ca.cert)
	writePEM(tb, ca.File, "CERTIFICATE", ca.cert.Raw)
	return ca
}

// Issue signs a certificate for host names and IP addresses; by default, for
// localhost and 127.0.0.1.
func (ca *CA) Issue(tb testing.TB, hosts ...string) Certificate {
	tb.Helper()
	return ca.issue(tb, tb.TempDir(), hosts...)
}

func (ca *CA) issue(tb testing.TB, dir string, hosts ...string) Certificate {
	tb.Helper()
	if len(hosts) == 0 {
		hosts = []string{"localhost", "127.0.0.1"}
	}
	template := &x509.Certificate{
		Subject:     pkix.Name{CommonName: hosts[0]},
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
	}
	for _, host := range hosts {
		if ip := net.ParseIP(host); ip != nil {
			template.IPAddresses = append(template.IPAddresses, ip)
		} else {
			template.DNSNames = append(template.DNSNames, host)
		}
	}
	key := newKey(tb)
	leaf := ca.sign(tb, template, key)
	keyDER, err := x509.MarshalECPrivateKey(key)
	must(tb, err)

	issued := Certificate{
		TLS: tls.Certificate{Certificate: [][]byte{leaf.Raw}, PrivateKey: key, Leaf: leaf},
		Dir: dir, CertFile: filepath.Join(dir, "tls.crt"), KeyFile: filepath.Join(dir, "tls.key"),
	}
	writePEM(tb, filepath.Join(dir, "ca.crt"), "CERTIFICATE", ca.cert.Raw)
	writePEM(tb, issued.CertFile, "CERTIFICATE", leaf.Raw)
	writePEM(tb, issued.KeyFile, "EC PRIVATE KEY", keyDER)
	return issued
}

func (ca *CA) sign(tb testing.TB, template *x509.Certificate, key *ecdsa.PrivateKey) *x509.Certificate {
	tb.Helper()
	template.NotBefore, template.NotAfter = time.Now().Add(-time.Hour), time.Now().Add(48*time.Hour)
	der, err := x509.CreateCertificate(rand.Reader, template, ca.cert, key.Public(), ca.key)
	must(tb, err)
	cert, err := x509.ParseCertificate(der)
	must(tb, err)
	return cert
}

func newKey(tb testing.TB) *ecdsa.PrivateKey {
	tb.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(tb, err)
	return key
}

func writePEM(tb testing.TB, path, blockType string, der []byte) {
	tb.Helper()
	must(tb, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: blockType, Bytes: der}), 0o600))
}

// CopyTo replaces a folder with one that holds the certificate's files.
func (c Certificate) CopyTo(tb testing.TB, folder string) {
	tb.Helper()
	must(tb, os.RemoveAll(folder))
	must(tb, os.CopyFS(folder, os.DirFS(c.Dir)))
}
