package features

func (x *Extractor) countBrands() {
	hits := x.hitsOf("brand", Text)
	x.counts[anywhere][brands], x.counts[anywhere][distinctBrands] = hits.total, hits.distinct
}
