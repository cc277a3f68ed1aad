package crawl

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"net/http/httputil"
	"slices"
	"strings"
	"sync"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
)

const (
	maxEncodings  = 4
	maxBodyWindow = 32 << 20 // HTTP allows 8 MiB (RFC 9659)
)

// encodings returns those of an HTTP body, in the order in which they were applied.
func (h *header) encodings() []string {
	all := strings.FieldsFunc(strings.ToLower(h.contentEncoding+","+h.transferEncoding), func(r rune) bool {
		return r == ',' || r == ' ' || r == '\t'
	})
	return slices.DeleteFunc(all, func(encoding string) bool { return encoding == "identity" })
}

// decodeBody undoes the encodings of an HTTP body, and calls any release when it is closed.
// truncated is for a body that its crawler says it cut, which is judged on what is there.
func decodeBody(stored io.Reader, encodings []string, truncated bool, release func()) (io.ReadCloser, error) {
	if len(encodings) > maxEncodings {
		return nil, fmt.Errorf("the body has more than %d encodings", maxEncodings)
	}
	var layers []io.Closer
	b := &body{Reader: stored, close: func() (err error) {
		for _, layer := range slices.Backward(layers) {
			err = errors.Join(err, layer.Close())
		}
		if release != nil {
			release()
		}
		return err
	}}
	for _, encoding := range slices.Backward(encodings) {
		encoded := bufio.NewReader(b.Reader)
		if b.Reader = encoded; isDecoded(encoded, encoding) {
			continue
		}
		layer, err := decoder(encoded, encoding)
		if err != nil {
			return nil, errors.Join(err, b.Close())
		}
		layers, b.Reader = append(layers, layer), labelErrors(encoding+" body", layer)
	}
	if whole := b.Reader; truncated && len(layers) > 0 {
		b.Reader = readerFunc(func(p []byte) (int, error) {
			n, err := whole.Read(p)
			if errors.Is(err, io.ErrUnexpectedEOF) {
				err = io.EOF
			}
			return n, err
		})
	}
	return b, nil
}

// isDecoded tells the bodies of crawlers that undo an encoding and keep its header, as Common Crawl did.
func isDecoded(r *bufio.Reader, encoding string) bool {
	start, _ := r.Peek(64) // an error comes back at the next read
	if encoding == "chunked" {
		afterSize := bytes.TrimLeft(start, "0123456789abcdefABCDEF")
		return len(afterSize) == len(start) || bytes.IndexAny(afterSize, "\r\n; ") != 0
	}
	start = bytes.TrimLeft(start, "\uFEFF \t\r\n")
	isBinary := func(r rune) bool { return r > '~' || r < '\t' }
	return len(start) == 0 || start[0] == '<' && !bytes.ContainsFunc(start[:min(len(start), 4)], isBinary)
}

func decoder(r *bufio.Reader, encoding string) (io.ReadCloser, error) {
	switch encoding {
	case "chunked":
		return io.NopCloser(httputil.NewChunkedReader(r)), nil
	case "gzip", "x-gzip":
		return openGzipBody(r)
	case "deflate": // with the zlib wrapper that the standard asks for, or without, as some servers send it
		if h, _ := r.Peek(2); len(h) == 2 && h[0]&0x0F == 8 && (int(h[0])<<8|int(h[1]))%31 == 0 {
			return zlib.NewReader(r)
		}
		return flate.NewReader(r), nil
	case "br":
		return io.NopCloser(brotliBody(r)), nil
	case "zstd":
		return openZstdBody(r)
	default:
		return nil, fmt.Errorf("the body has the unknown encoding %q", encoding)
	}
}

// gzipBody reads gzip as browsers do: it minds neither bytes after the last member nor a missing trailer.
// A gzip.Reader cannot tell the latter from a cut in the content, so it reads only the headers.
type gzipBody struct {
	source   *bufio.Reader
	header   gzip.Reader
	content  io.ReadCloser
	checksum uint32
	err      error
}

// gzipBodies holds a *gzipBody for each one that was closed, since its tables are large.
var gzipBodies sync.Pool

func openGzipBody(r *bufio.Reader) (io.ReadCloser, error) {
	if !hasPrefix(r, gzipMagic) { // decoded by the crawler, though it does not start with a tag
		return io.NopCloser(r), nil
	}
	g, reused := gzipBodies.Get().(*gzipBody)
	if !reused {
		g = &gzipBody{content: flate.NewReader(r)}
	}
	g.source = r
	g.err = g.startMember()
	return g, nil
}

func (g *gzipBody) startMember() error {
	if err := g.header.Reset(g.source); err != nil {
		return unexpected(err)
	}
	g.checksum = 0
	return g.content.(flate.Resetter).Reset(g.source, nil)
}

func (g *gzipBody) Read(p []byte) (n int, err error) {
	for n == 0 && len(p) > 0 && g.err == nil {
		n, g.err = g.content.Read(p)
		g.checksum = crc32.Update(g.checksum, crc32.IEEETable, p[:n])
		if errors.Is(g.err, io.EOF) {
			g.err = g.endMember()
		}
	}
	return n, g.err
}

func (g *gzipBody) endMember() error {
	var trailer [8]byte
	if _, err := io.ReadFull(g.source, trailer[:]); errors.Is(unexpected(err), io.ErrUnexpectedEOF) {
		return io.EOF
	} else if err != nil {
		return err
	}
	if binary.LittleEndian.Uint32(trailer[:]) != g.checksum {
		return gzip.ErrChecksum
	}
	if !hasPrefix(g.source, gzipMagic) {
		return io.EOF
	}
	return g.startMember()
}

func (g *gzipBody) Close() error {
	gzipBodies.Put(g)
	return nil
}

// brotliBody ignores bytes after the end of the stream, for which the decoder has an error that it does not export.
func brotliBody(r io.Reader) io.Reader {
	content := brotli.NewReader(r)
	return readerFunc(func(p []byte) (int, error) {
		n, err := content.Read(p)
		if err != nil && err.Error() == "brotli: excessive input" {
			err = io.EOF
		}
		return n, err
	})
}

// openZstdBody ignores bytes after the last frame.
func openZstdBody(r *bufio.Reader) (io.ReadCloser, error) {
	var frame zstdFrame
	if err := frame.reset(r); err != nil {
		return nil, fmt.Errorf("reading zstd body: %w", err)
	}
	decoder, err := newZstdDecoder(readerFunc(func(p []byte) (int, error) {
		n, err := frame.Read(p)
		if !errors.Is(err, io.EOF) {
			return n, err
		}
		if next, _ := r.Peek(zstdMagicSize); !isZstd(next) {
			return 0, io.EOF
		}
		return 0, frame.reset(r)
	}), maxBodyWindow)
	if err != nil {
		return nil, err
	}
	return decoder.IOReadCloser(), nil
}
