package text

// AppendUnglued appends an identifier to dst with a space at each camelCase hump.
func AppendUnglued(dst, identifier []byte) []byte {
	from := 0
	for i := 1; i < len(identifier); i++ {
		if identifier[i]-'A' < 26 && identifier[i-1]-'a' < 26 {
			dst = append(append(dst, identifier[from:i]...), ' ')
			from = i
		}
	}
	return append(dst, identifier[from:]...)
}
