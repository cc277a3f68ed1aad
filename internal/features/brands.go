package features

func (x *Extractor) countBrands() {
	x.counts[anywhere][brands], x.counts[anywhere][distinctBrands] = x.hitsOf("brand", Text)
}
