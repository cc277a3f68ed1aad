package crawl

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zstd"

	"github.com/pageclass/pageclass/internal/limit"
)

const (
	zstdFrameMagic = "\x28\xB5\x2F\xFD"
	zstdMagicSize  = len(zstdFrameMagic)

	maxDictionarySize = 32 << 20
	dictionaryFrameID = 0xD // of the skippable frame that holds the dictionary of a .warc.zst
)

// newZstdDecoder returns one that starts no goroutine, reads no further than it must and holds one window.
func newZstdDecoder(r io.Reader, maxWindow uint64, options ...zstd.DOption) (*zstd.Decoder, error) {
	return zstd.NewReader(r, append(options, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))...)
}

// zstdFrame passes on the stored bytes of one frame (RFC 8878), since the decoder does not tell where one ends.
type zstdFrame struct {
	source *bufio.Reader
	header zstd.Header
	left   int64 // of the header or the current block
	last   bool
}

func (f *zstdFrame) reset(source *bufio.Reader) error {
	*f = zstdFrame{source: source}
	err := io.ErrUnexpectedEOF
	for size := zstdMagicSize; errors.Is(err, io.ErrUnexpectedEOF); size++ {
		start, readErr := source.Peek(size)
		if readErr != nil {
			return unexpected(readErr)
		}
		err = f.header.Decode(start)
	}
	f.left, f.last = int64(f.header.HeaderSize)+int64(f.header.SkippableSize), f.header.Skippable
	return err
}

func (f *zstdFrame) Read(p []byte) (int, error) {
	if f.left == 0 {
		if f.last {
			return 0, io.EOF
		}
		const blockHeaderSize, checksumSize, repeatedByte = 3, 4, 1
		b, err := f.source.Peek(blockHeaderSize)
		if err != nil {
			return 0, unexpected(err)
		}
		block := int64(b[0]) | int64(b[1])<<8 | int64(b[2])<<16
		f.left, f.last = blockHeaderSize+block>>3, block&1 == 1
		if block>>1&3 == repeatedByte {
			f.left = blockHeaderSize + 1
		}
		if f.last && f.header.HasCheckSum {
			f.left += checksumSize
		}
	}
	n, err := f.source.Read(p[:min(int64(len(p)), f.left)])
	f.left -= int64(n)
	return n, unexpected(err)
}

// unexpected returns err, for a place where a stream may not end.
func unexpected(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}

// warcZstd decodes the frames of a .warc.zst one by one, each with the dictionary that came last before it.
type warcZstd struct {
	frame   zstdFrame
	decoder *zstd.Decoder
}

// open returns the content of the frame at the start of source.
func (z *warcZstd) open(source *bufio.Reader) (content io.Reader, err error) {
	if err := z.frame.reset(source); err != nil {
		return nil, err
	}
	if z.frame.header.Skippable && z.frame.header.SkippableID == dictionaryFrameID {
		if err := z.readDictionary(); err != nil {
			return nil, fmt.Errorf("reading the zstd dictionary: %w", err)
		}
	}
	if z.decoder == nil {
		if z.decoder, err = newZstdDecoder(nil, maxFileWindow); err != nil {
			return nil, err
		}
	}
	return z.decoder, z.decoder.Reset(&z.frame)
}

func (z *warcZstd) readDictionary() error {
	stored, err := readDictionaryFrom(&z.frame)
	if err != nil {
		return err
	}
	dictionary := stored[z.frame.header.HeaderSize:]
	if isZstd(dictionary) {
		decoder, err := newZstdDecoder(bytes.NewReader(dictionary), maxFileWindow)
		if err != nil {
			return err
		}
		defer decoder.Close()
		if dictionary, err = readDictionaryFrom(decoder); err != nil {
			return err
		}
	}
	z.close()
	z.decoder, err = newZstdDecoder(nil, maxFileWindow, zstd.WithDecoderDicts(dictionary))
	return err
}

func readDictionaryFrom(r io.Reader) ([]byte, error) {
	limited := limit.NewReader(r, "dictionary", maxDictionarySize)
	return io.ReadAll(&limited)
}

func (z *warcZstd) close() {
	if z.decoder != nil {
		z.decoder.Close()
	}
}
