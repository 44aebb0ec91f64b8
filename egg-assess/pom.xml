<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>bio.egg</groupId>
    <artifactId>egg-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>egg-assess</artifactId>
  <description>Accuracy estimates, metrics, tables and batches: what most users depend on.</description>

  <properties>
    <egg.module>bio.egg.assess</egg.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>bio.egg</groupId>
      <artifactId>egg-piscore</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>bio.egg</groupId>
      <artifactId>egg-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>bio.egg</groupId>
      <artifactId>egg-structure</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-csv</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
    </dependency>
  </dependencies>
</project>
