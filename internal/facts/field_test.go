package facts

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pageclass/pageclass/internal/result"
)

func TestSame(t *testing.T) {
	assert.True(t, Price.Same("49.5", "49.50"))
	assert.False(t, Price.Same("49.5", "495"))
	assert.True(t, Rating.Same("4/5", "80/100"))
	assert.False(t, Rating.Same("4/5", "4/10"))
	assert.False(t, Rating.Same("none", "none"))
	assert.True(t, Name.Same("Quillon H-2", "QUILLON h2"))
}

func TestOnlyPagesOfOneProductHaveFields(t *testing.T) {
	assert.Equal(t, ProductFields, Sought(result.Shop, "product"))
	assert.Equal(t, ReviewFields, Sought(result.Review, "software"))
	assert.Empty(t, Sought(result.Shop, "catalog"))
	assert.Empty(t, Sought(result.Review, "roundup"))
	assert.Empty(t, Sought(result.Other, "product"))
}

func TestValuesSurviveAProduct(t *testing.T) {
	review := Values{Subject: "Quillon H2", SubjectBrand: "Quillon", Rating: "8.5/10"}
	assert.Equal(t, &result.Product{Name: "Quillon H2", Brand: "Quillon", Rating: result.Rating{Value: 8.5, Best: 10}}, review.Product())
	assert.Equal(t, review, ValuesOf(review.Product(), ReviewFields))
	assert.Nil(t, new(Values).Product())
}
