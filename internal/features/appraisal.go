package features

func (x *Extractor) countAppraisal() {
	hits := x.hitsOf("appraisal", Text)
	x.counts[anywhere][appraisals], x.counts[anywhere][distinctAppraisals] = hits.total, hits.distinct
}
