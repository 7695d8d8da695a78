"""A finished battle as one HTML file. Python says what there is to see, and the page's scripts only draw it."""
