package crawl

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http/httputil"
	"slices"
	"strings"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
)

const (
	maxEncodings  = 4
	maxZstdWindow = 32 << 20 // HTTP allows 8 MiB (RFC 9659)
)

// decodeBody undoes the transfer and content encodings of an HTTP body.
// truncated is for a body that its crawler says it cut, which is judged on what is there.
func decodeBody(r *bufio.Reader, h header, truncated bool) (io.ReadCloser, error) {
	encodings := strings.FieldsFunc(strings.ToLower(h.contentEncoding+","+h.transferEncoding), func(r rune) bool {
		return r == ',' || r == ' '
	})
	if len(encodings) > maxEncodings {
		return nil, fmt.Errorf("the body has more than %d encodings", maxEncodings)
	}
	var layers []io.Closer
	b := &body{Reader: r, close: func() (err error) {
		for _, layer := range slices.Backward(layers) {
			err = errors.Join(err, layer.Close())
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
	if whole := b.Reader; truncated {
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
		return gunzipped(r)
	case "deflate": // with the zlib wrapper that the standard asks for, or without, as some servers send it
		if h, _ := r.Peek(2); len(h) == 2 && h[0]&0x0F == 8 && (int(h[0])<<8|int(h[1]))%31 == 0 {
			return zlib.NewReader(r)
		}
		return flate.NewReader(r), nil
	case "br":
		return io.NopCloser(brotli.NewReader(r)), nil
	case "zstd":
		d, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
		if err != nil {
			return nil, err
		}
		return d.IOReadCloser(), nil
	case "identity":
		return io.NopCloser(r), nil
	default:
		return nil, fmt.Errorf("the body has the unknown encoding %q", encoding)
	}
}
