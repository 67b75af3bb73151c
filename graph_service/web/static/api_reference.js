// Without `validatorUrl: null`, Swagger UI would ask another host to check the document.
SwaggerUIBundle({ url: "/openapi.json", dom_id: "#reference", deepLinking: true, validatorUrl: null, defaultModelsExpandDepth: 0 });
