// Without `validatorUrl: null`, Swagger UI would send the schema's address to its makers.
SwaggerUIBundle({url: "openapi.json", dom_id: "#api", validatorUrl: null, tryItOutEnabled: true});
