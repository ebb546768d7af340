; Added to typescript/switches.scm for the grammar that has JSX.
(jsx_attribute (property_identifier) @key)
